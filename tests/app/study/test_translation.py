from causelab.study.copying import standalone
from causelab.study.loading import load
from causelab.study.translation import leftovers

ENGLISH = standalone("watchtower-4", "tauben")
GERMAN = ENGLISH.replace("language: en", "language: de")


def left_in(source):
    return {problem.key: problem for problem in leftovers(load(source).study, source)}


def test_only_wording_is_left_over_and_only_in_another_language():
    left = left_in(GERMAN)
    assert {"consent", "words.north", "steps.check.questions.crew.options.fire"} <= left.keys()
    ends = {key.split(".")[-1] for key in left}
    assert not ends & {"type", "correct", "scene", "phase", "orientation", "middle", "language", "0"}
    assert not [key for key in left if key.startswith(("texts", "factors", "counterbalance"))]
    assert left_in(ENGLISH) == left_in(ENGLISH.replace("language: en", "language: en-GB")) == {}


def test_one_forgotten_sentence_is_found_on_its_line():
    forgotten = "The crown has asked you to inspect this defence."
    start, end = GERMAN.index("Raiders sometimes cross"), GERMAN.index(forgotten)
    half = f"{GERMAN[:start]}Zwei Türme bewachen {{kingdom}}.\n\n      {GERMAN[end:]}"

    problem = left_in(half)["steps.story.text"]
    assert forgotten in problem.message
    assert half.split("\n")[problem.line - 1].strip() == forgotten
    assert "steps.story.text" not in left_in(half.replace(forgotten, "Sie sollen das prüfen."))


def test_a_language_without_built_in_buttons_is_told_which_remain():
    french = ENGLISH.replace("language: en", "language: fr") + "texts: {next: Suivant}\n"
    keys = left_in(french)["language"].fix.partition(": ")[2].rstrip(".").split(", ")
    assert "slider_hint" in keys
    assert "next" not in keys


def test_a_question_may_have_the_name_of_a_key():
    assert "steps.about_you.questions.when.text" in left_in(GERMAN.replace("  age:", "  when:"))
