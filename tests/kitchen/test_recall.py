from datetime import UTC, datetime, timedelta

from kitchen.recall.ranking import closest
from kitchen.recall.terms import holds
from kitchen.recipes.dinner_log import Dinner, DinnerLog, Liking


def test_a_loose_question_finds_the_text_that_answers_it():
    texts = ["favourite team Inter", "favourite pasta rigatoni", "lavoro infermiera"]
    assert closest("per che squadra tifo?", texts) == [0]
    assert closest("la mia pasta preferita?", texts)[0] == 1
    assert closest("what's my job?", texts) == [2]
    assert closest("che ore sono?", texts) == []


def test_a_text_holds_words_in_any_form_but_only_all_of_them():
    assert holds("Le crespelle della nonna", "la CRESPELLA di nonna")
    assert not holds("Le crespelle della nonna", "le crespelle della zia")
    assert not holds("Le crespelle della nonna", "della")


def test_a_flop_outlasts_years_of_dinners_and_the_log_stays_small():
    log, start = DinnerLog({}), datetime(2026, 1, 1, tzinfo=UTC)
    log.add({"first": Dinner(at=start, title="Trippa", likings={"anna": Liking.FLOP, "marco": Liking.LOVED})})
    for day in range(1, 300):
        log.add({str(day): Dinner(at=start + timedelta(days=day), title=f"N. {day}", likings={"anna": Liking.LOVED})})
    assert [dinner.title for dinner in log.judged(Liking.FLOP)] == ["Trippa"]
    assert len(log.dinners) <= 230
    log.forget("anna")
    assert [dinner.title for dinner in log.judged(Liking.LOVED)] == ["Trippa"]
