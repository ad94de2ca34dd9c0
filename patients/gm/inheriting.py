"""A new campaign that starts with an earlier one's library and house rules."""

from campaigns.models import Campaign
from patients import engine
from rules.commands.carrying import Carrier, own_entries
from rules.game import Game
from rules.library.catalogue import entries_of
from rules.time.reckoning import Calendar


def start_from(campaign: Campaign, earlier: Campaign) -> list[str]:
    """Gives a new campaign the entries that the GM added to or changed in an earlier one, and its house rules.

    Returns a sentence or two on whatever could not be brought. The caller checks that the GM may open both.
    """
    source = engine.load(earlier)
    target = engine.load(campaign)
    return _bring_the_library(campaign, source, target) + _bring_the_house_rules(campaign, source, target)


def _bring_the_library(campaign: Campaign, source: Game, target: Game) -> list[str]:
    held = entries_of(source.library, source.rules.starter.remedies)
    carrier = Carrier(held, source.rules, target)
    fitting, left_behind = carrier.sort_out(own_entries(held, source.rules).values())
    if fitting:
        engine.run(campaign.pk, carrier.command(fitting))
    if left_behind:
        return [left_behind]
    return []


def _bring_the_house_rules(campaign: Campaign, source: Game, target: Game) -> list[str]:
    """Every setting but the calendar, which belongs to a world and not to a table."""
    theirs = source.settings.model_dump(mode="json")
    usual = target.settings.model_dump(mode="json")
    names = [name for name in source.rules.settings if name not in Calendar.model_fields]
    changed = {name: theirs[name] for name in names if theirs.get(name) != usual.get(name)}
    if not changed:
        return []
    if source.rules is not target.rules:
        return [f"Its house rules were for {source.rules.label}, so they were left behind."]
    engine.run(campaign.pk, {"do": "change_settings", "settings": changed})
    return []
