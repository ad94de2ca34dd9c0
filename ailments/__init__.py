"""The library and what spreads: entries, editors, importers, cases, groups and forecasts."""
