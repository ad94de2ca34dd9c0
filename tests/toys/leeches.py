from rules.care.switches import Switch
from rules.dice.modifiers import Modifier
from rules.systems.pf2e.treat_wounds import TreatWounds
from rules.values.fields import Count
from rules.values.house_rules import HouseRule


class TreatWoundsWithLeeches(TreatWounds):
    leeches = Switch("leeches", "Leeches", feat="leech-lore")
    leech_healing = HouseRule("leech_healing", Count, 3, "Leeches heal", "Added to a success at Treat Wounds.")

    def on_healing(self, visit, patient):
        yield from super().on_healing(visit, patient)
        if visit.uses(self.leeches):
            yield Modifier("Leeches", visit.house_rule(self.leech_healing))
