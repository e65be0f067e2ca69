from datetime import UTC, datetime, time, timedelta

import pytest

from kitchen.people.house import HouseRules
from kitchen.people.person import DONE_TASKS_KEPT, Person, stricter_than
from kitchen.people.preference import Category, Preference
from kitchen.people.task import Errand, Priority, Repeat
from kitchen.people.tonight import DinnerChange, Tonight
from kitchen.restrictions import Diet, Restrictions
from kitchen.value import Refusal

NOW = datetime(2026, 5, 4, 12, tzinfo=UTC)


def diets(*names):
    return Restrictions(diets=frozenset(map(Diet, names)))


def asked(person, text, **details):
    return person.with_task(person.task_for(Errand(text=text, **details), 1, NOW))


def test_one_change_to_tonight_keeps_the_rest():
    tonight = Tonight(diners=4, diets={Diet.VEGETARIAN}).changed(DinnerChange(diners=6, minutes=30), at_table=1)
    assert tonight == Tonight(diners=6, minutes=30, diets={Diet.VEGETARIAN})


def test_vegetarian_tonight_takes_the_place_of_vegan_and_not_of_gluten_free():
    tonight = Tonight(diets={Diet.VEGAN, Diet.GLUTEN_FREE}).changed(DinnerChange(diets={Diet.VEGETARIAN}), at_table=1)
    assert tonight.diets == {Diet.VEGETARIAN, Diet.GLUTEN_FREE}


def test_two_more_join_those_at_the_table():
    assert Tonight().changed(DinnerChange(add_diners=2), at_table=3).diners == 5


@pytest.mark.parametrize(
    "change", [{"diners": 0}, {"diners": 500}, {"add_diners": -2}, {"minutes": 0}, {"minutes": 9999}]
)
def test_an_absurd_dinner_is_refused(change):
    with pytest.raises(Refusal):
        Tonight(diners=2).changed(DinnerChange(**change), at_table=1)


def test_a_households_rules_lie_over_the_installations_and_those_over_the_defaults():
    rules = HouseRules(minutes=40, staples=frozenset()).over(HouseRules(minutes=20))
    assert (rules.minutes, rules.pans, rules.staples) == (40, 1, frozenset())


def test_a_stricter_diet_replaces_a_looser_one_but_never_the_other_way():
    vegan = Person().avoiding(diets("vegetarian", "gluten_free")).avoiding(diets("vegan"))
    assert vegan.restrictions == diets("vegan", "gluten_free")
    assert Diet.VEGAN in vegan.avoiding(diets("vegetarian")).restrictions.diets
    assert vegan.restrictions & stricter_than(diets("vegetarian")) == diets("vegan")
    assert vegan.restrictions & stricter_than(diets("no_pork")) == Restrictions()


def test_a_new_value_replaces_the_old_in_its_own_chat_only():
    person = Person()
    for key, value, chat in [("home_city", "Lucca", 1), ("home_city", "Pisa", 2), ("Home city", "Siena", 1)]:
        person = person.preferring(Preference.told(key, value, Category.PERSONAL, chat, NOW))
    assert [(told.chat, told.value) for told in person.preferences] == [(2, "Pisa"), (1, "Siena")]


@pytest.mark.parametrize("name", ["", "<b>x</b>", "R2D2", "x" * 41])
def test_a_name_is_made_of_letters(name):
    with pytest.raises(Refusal):
        Person().called(name)


def test_a_task_asked_for_twice_is_one_and_may_gain_its_time():
    person = asked(asked(Person(), "pane"), "Pane", due=NOW + timedelta(hours=1))
    assert [(task.number, task.due) for task in person.tasks] == [(1, NOW + timedelta(hours=1))]


def test_the_agenda_puts_the_overdue_first_then_the_urgent():
    person = asked(asked(asked(Person(), "a"), "b", priority=Priority.HIGH), "c", due=NOW + timedelta(hours=1))
    assert [task.text for task in person.agenda(1, NOW + timedelta(hours=2))] == ["c", "b", "a"]


def test_a_repeating_task_that_was_missed_for_a_week_is_due_once():
    repeat = Repeat(start=NOW.date(), at=time(13))
    (task,) = asked(Person(), "pills", due=repeat.after(NOW), repeat=repeat).tasks
    assert task.reminded(NOW + timedelta(days=7)).due == NOW + timedelta(days=7, hours=1)


def test_done_tasks_do_not_pile_up():
    person = Person()
    for number in range(30):
        person = asked(person, f"task {number}")
        person = person.with_task(person.tasks[-1].completed(NOW))
    assert len(person.tasks) == DONE_TASKS_KEPT
