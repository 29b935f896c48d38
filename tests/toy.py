"""A small Calculation that is not word2vec, all in this file: a shopping bill."""

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.calc.about import About, Fact
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.mistakes import Mistake
from cbow_core.calc.naming import Editable, Naming
from cbow_core.calc.operations import total
from cbow_core.calc.plan import StageText


def discount_for_price(attempt, name):
    message = msg("This is the discount. Subtract it from the cost.")
    yield Mistake(
        "discount_for_price", message, {name: lambda own: own.value("cost") * own.value("discount")}
    )


NAMINGS = {
    "amounts": Naming("A", msg("kilos bought"), "A", "needed", editable=Editable(0, 100, "amounts")),
    "prices": Naming("c", msg("price of a kilo"), "c", "needed", editable=Editable(0, 100, "prices")),
    "discount": Naming("d", msg("discount"), "d", "needed", editable=Editable(0, 1, "discount")),
    "cost": Naming("k", msg("cost before the discount"), "k", "main"),
    "bills": Naming("b", msg("what each person pays"), "b", "main", mistakes=(discount_for_price,)),
    "takings": Naming("T", msg("what the shop takes"), "T", "main", headline="T"),
}


def _plan():
    b = GraphBuilder(NAMINGS)
    b.give("amounts", "person", "fruit")
    b.give("prices", "fruit")
    b.give("discount")
    with b.stage(StageText("cost", msg("Price each basket"), msg("Multiply kilos by prices, and add."))):
        b.cost = b.amounts @ b.prices
    with b.stage(StageText("bills", msg("Take off the discount"), msg("Everybody gets the same share off."))):
        b.bills = b.cost * (1 - b.discount)
    with b.stage(StageText("takings", msg("Add up the bills"), msg("The shop takes every bill."))):
        b.takings = total(b.bills)
    return b.plan()


PLAN = _plan()
# Worked by hand.
RESULTS = {"cost": [9.5, 13.5], "bills": [7.6, 10.8], "takings": 18.4}


def toy():
    inputs = {"amounts": np.array([[2, 1, 0.5], [0, 3, 1]]), "prices": np.array([2, 2.5, 6]), "discount": 0.2}
    axes = {
        "person": Axis(msg("people"), ("Ana", "Bao")),
        "fruit": Axis(msg("fruit"), ("apples", "pears", "figs")),
    }
    about = About(msg("A shopping bill"), facts=(Fact(msg("Shop"), "The corner shop"),))
    return Calculation(PLAN, inputs, axes, about=about)
