"""What the GM's table shows: its rows, the turn bar, the urgent strip and the dice tray."""
