"""An ailment and its cases in words. Each form has one module here, and pages ask `presenter_of` and nothing else."""

from typing import Any

from patients.wording.forms.base import Facts, Presenter, Step
from patients.wording.forms.pool import PoolPresenter
from patients.wording.forms.simple import SimplePresenter
from patients.wording.forms.staged import StagedPresenter
from rules.library import Ailment

__all__ = ["PRESENTERS", "Facts", "Presenter", "Step", "presenter_of"]

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "pool": PoolPresenter,
    "staged": StagedPresenter,
    "simple": SimplePresenter,
}


def presenter_of(ailment: Ailment) -> Presenter[Any]:
    return PRESENTERS[ailment.form](ailment)
