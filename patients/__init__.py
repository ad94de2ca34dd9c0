"""The people: characters, the engine, the journal, the GM's table, fights, journeys and phones."""
