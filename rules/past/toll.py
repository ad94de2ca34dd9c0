"""What a stretch of play came to for one crowd, in counts.

It is stored in the journal as part of a summary: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass

from rules import events as e


@dataclass(slots=True)
class Toll:
    """What became of one crowd."""

    fell_ill: int = 0
    diagnosed: int = 0
    recovered: int = 0
    died: int = 0
    cured: int = 0
    resisted: int = 0
    succumbed: int = 0
    spared: int = 0  # exposed, with no roll to make
    transmission: int | None = None  # the most hits that any of them resisted
    lost: int = 0  # health, between them
    healed: int = 0

    def note(self, event: e.Personal) -> None:
        match event:
            case e.CaseBegan():
                self.fell_ill += 1
            case e.Diagnosed(told_by=None, mistaken_for=""):
                self.diagnosed += 1
            case e.Exposed(caught=False):
                self.resisted += 1
                if event.transmission:
                    self.transmission = max(self.transmission or 0, event.transmission.total)
            case e.Exposed():
                self.succumbed += 1
            case e.Spared():
                self.spared += 1
            case e.CaseEnded(how="cured"):
                self.cured += 1
            case e.CaseEnded() if event.how != "died":
                self.recovered += 1
            case e.StatusChanged(status="dead"):
                self.died += 1
            case e.Hurt():
                self.lost += event.lost
            case e.Healed():
                self.healed += event.amount

    def add(self, later: "Toll") -> None:
        self.fell_ill += later.fell_ill
        self.diagnosed += later.diagnosed
        self.recovered += later.recovered
        self.died += later.died
        self.cured += later.cured
        self.resisted += later.resisted
        self.spared += later.spared
        self.succumbed += later.succumbed
        self.lost += later.lost
        self.healed += later.healed
        if later.transmission is not None:
            self.transmission = max(self.transmission or 0, later.transmission)
