"""The study file."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from causelab.analysis.wording import listed
from causelab.spec import Json, Line, Markdown, Name, Spec, Wording
from causelab.study.analyses import AnyAnalysis
from causelab.study.attachments import FileFacts, FileName
from causelab.study.items.source import ItemSource, ItemTable
from causelab.study.order import Group, walk
from causelab.study.published import Published
from causelab.study.questions import Question, Rating
from causelab.study.steps import AnyStep

STUDY_NAME = r"^[a-z0-9][a-z0-9-]{0,59}$"

StudyName = Annotated[str, Field(pattern=STUDY_NAME)]
Level = Annotated[str, Field(min_length=1, max_length=60, pattern=r"^[^,\x00-\x1f]+$")]
Factor = Annotated[dict[Level, Json | None] | list[Level], Field(min_length=1, max_length=200)]
Age = Annotated[int, Field(ge=18, le=100)]
Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=100)]], Field(max_length=250)]
Threshold = Annotated[int, Field(ge=1)] | None


class LabDetails(Spec):
    """Who is responsible for the study. Participants see this, so a live study needs it."""

    name: Line
    """The researcher or group, and the institution. Fills `{lab}`."""
    contact: Annotated[str, Field(pattern=r"^[^@\s]+@[^@\s]+\.[^@\s]+$", max_length=200)]
    """An email address for questions. Fills `{contact}`."""
    ethics: Annotated[Wording, Field(min_length=1, max_length=5000)]
    """Who approved the study, and what else your consent form must say. Fills `{ethics}`."""


class Eligibility(Spec):
    """Who may take part. A Prolific draft gets these as filters, and the Method states them."""

    languages: Names = []
    """Fluent in at least one of these, as Prolific names them, such as `English`."""
    first_languages: Names = []
    """The first language is one of these."""
    countries: Names = []
    """Lives in one of these, such as `United Kingdom`."""
    min_approval_rate: Annotated[int, Field(ge=1, le=100)] | None = None
    """In percent of earlier submissions."""
    min_age: Age | None = None
    """In years."""
    max_age: Age | None = None
    """In years."""

    def in_words(self) -> str:
        """What completes the words "people who". Empty if there are no rules."""
        ages = {
            (True, True): f"were {self.min_age} to {self.max_age} years old",
            (True, False): f"were at least {self.min_age} years old",
            (False, True): f"were at most {self.max_age} years old",
        }
        said = [
            self.languages and f"were fluent in {listed(self.languages, 'or')}",
            self.first_languages and f"had {listed(self.first_languages, 'or')} as their first language",
            self.countries and f"had {listed(self.countries, 'or')} as their country of residence",
            self.min_approval_rate and f"had an approval rate of at least {self.min_approval_rate}%",
            ages.get((bool(self.min_age), bool(self.max_age))),
        ]
        return listed(str(rule) for rule in said if rule) if any(said) else ""


class Recruitment(Spec):
    """Where participants come from."""

    source: Literal["prolific", "anonymous", "other"] = "prolific"
    """`prolific` needs Prolific's ids in the link, `other` needs `id_parameter`, `anonymous` nothing."""
    id_parameter: Annotated[str, Field(pattern=r"^[A-Za-z][\w-]{0,39}$")] = "id"
    """For `other`: the link's parameter that holds the person's id."""
    return_url: Annotated[str, Field(pattern=r"^https://[^\s/{}]+(/\S*)?$", max_length=1000)] | None = None
    """Where people go once they complete, unless from Prolific. May hold `{code}`; `other` needs `{id}`."""
    not_after: list[StudyName] = []
    """Turn away people who took part in these studies on this server."""
    eligibility: Eligibility = Field(default_factory=Eligibility)
    """For `prolific`: who may take part."""


class Admission(Spec):
    """How cells are held and filled."""

    early_lease_minutes: Annotated[float, Field(gt=0, le=1440)] = 10
    """How long a silent run keeps its cell before it has passed the comprehension check."""
    lease_minutes: Annotated[float, Field(gt=0, le=1440)] | None = None
    """How long it does afterwards. By default, Prolific's time limit for the study's duration."""
    overbooking: Annotated[int, Field(ge=0, le=10_000)] | None = None
    """How many more may be under way than are still needed. By default a quarter of the target, or 10."""
    analyse_surplus: bool = True
    """Whether runs that finish after their cell is full are analysed."""


class Device(Spec):
    """The smallest window that may take part."""

    min_width: Annotated[int, Field(ge=0, le=4000)] = 700
    """In CSS pixels."""
    min_height: Annotated[int, Field(ge=0, le=4000)] = 500
    """In CSS pixels."""


class Exclusions(Spec):
    """Exclude a completed run from the analysis once a flag reaches this count. The person is still paid."""

    failed_attention: Threshold = None
    """Failed attention checks."""
    failed_rounds: Threshold = None
    """Failed rounds of the comprehension check."""
    focus_losses: Threshold = None
    """Times that the window lost focus."""
    interruptions: Threshold = None
    """Trials that had to be begun again."""
    mistimed_trials: Threshold = None
    """Trials cut short, or off by more than a frame."""
    long_gaps: Threshold = None
    """Silences of more than five minutes."""
    pastes: Threshold = None
    """Times that text was pasted."""
    automated: Threshold = None
    """1 excludes browsers that say they are automated."""
    too_fast: Threshold = None
    """1 excludes runs that took less than a third of the estimated time."""
    shared_browser: Threshold = None
    """1 excludes anonymous runs that began in a browser with an earlier run. The lab link marks none."""


Money = Annotated[float, Field(ge=0.01, le=500, multiple_of=0.01)]


class Bonus(Spec):
    """A bonus that follows from the number of right answers. Practice and quizzes earn none."""

    each: Money
    """For each right answer, in pounds or dollars, such as 0.05."""
    most: Money = 500
    """The most that one person gets."""
    questions: list[Name] = []
    """The questions that count. By default, all that have `correct` and are not attention checks."""


class Study(Spec):
    """A study: its design, its texts and its planned analyses."""

    format: Literal[1] = 1
    """The version of this file format."""
    name: StudyName
    """The name in links and commands: lower-case letters, digits and hyphens."""
    title: Line
    """The title for experimenters. Participants never see it."""
    summary: Annotated[Wording, Field(max_length=1000)] = ""
    """What the study is for. Participants never see it."""
    source: Annotated[Wording, Field(max_length=1000)] = ""
    """Where the design comes from, if not from the study under `published`."""
    untested: bool = False
    """Marks a new design that has not been run with people."""
    choices: list[Annotated[Wording, Field(max_length=1000)]] = []
    """What was decided where the source is silent, a sentence each. They add to those of `extends`."""
    departures: list[Annotated[Wording, Field(max_length=1000)]] = []
    """What is done otherwise than in the source, a sentence each. They add to those of `extends`."""
    public_title: Line
    """The title that participants see."""
    paradigm: Name | None = None
    """A built-in kind of task, with its scenes and models. Texts, pictures and clips need none."""
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")] = "en"
    """The language of the texts. For `en` and `de`, buttons and notices come ready translated."""
    target: Annotated[int, Field(ge=1, le=1_000_000)]
    """How many completed runs are wanted: a multiple of the number of cells."""
    minutes: Annotated[int, Field(ge=1, le=600)] | None = None
    """How long it takes. Estimated if left out. Fills `{minutes}`."""
    lab: LabDetails | None = None
    """Who is responsible. Needed before the study opens."""
    task: Json = {}
    """The paradigm's parameters, as far as they are the same for everyone."""
    factors: dict[Name, Factor] = {}
    """Between-participant factors. Each level lists the `task` parameters and `words` that it changes."""
    within: dict[Name, Factor] = {}
    """Within-participant factors, in the same form. Each combination of levels is a round."""
    within_order: Literal["random", "latin"] = "random"
    """The order of rounds. `latin` adds the counterbalancing factor `sequence`, a balanced Latin square."""
    counterbalance: dict[Name, Factor] = {}
    """Factors that are balanced but not studied. A list of levels sets the parameter of the same name."""
    words: dict[Name, Markdown] = {}
    """The scene's labels, and placeholders of your own: `kingdom: Ostmere` fills `{kingdom}`."""
    texts: dict[Name, Markdown] = {}
    """Replacements for buttons, notices and error pages."""
    art: dict[Name, FileName] = {}
    """Pictures of your own in place of the paradigm's drawings, as in `palace: castle.png`."""
    items: Annotated[dict[Name, ItemSource], Field(max_length=50)] = {}
    """Lists of stories, pictures or clips: a CSV or XLSX file, or rows written here, named by `item`."""
    consent: Annotated[Markdown, Field(min_length=1)]
    """The first page, above the buttons to agree or decline."""
    debriefing: Markdown = ""
    """Shown with the completion code."""
    steps: Annotated[dict[Name, AnyStep], Field(min_length=1, max_length=200)]
    """The steps, by name."""
    order: Annotated[list[Name | Group], Field(min_length=1, max_length=200)]
    """The order of the steps. A group can be shuffled, repeated, or depend on a factor or an answer."""
    device: Device = Field(default_factory=Device)
    """The device check."""
    recruitment: Recruitment = Field(default_factory=Recruitment)
    """The recruiter. Prolific by default."""
    admission: Admission = Field(default_factory=Admission)
    """Leases, overbooking and surplus runs."""
    exclude: Exclusions = Field(default_factory=Exclusions)
    """Rules that exclude completed runs. There are none by default."""
    end_after_failed_attention: Threshold = None
    """End a run at this many failed attention checks. By default they are only counted."""
    bonus: Bonus | None = None
    """Money for right answers. `{bonus}` in the debriefing is what the person has earned."""
    analyses: Annotated[list[AnyAnalysis], Field(max_length=50)] = []
    """The planned analyses."""
    published: Published | None = None
    """The results that this study replicates. Remove them if your design is not comparable."""
    item_tables: SkipJsonSchema[dict[str, ItemTable]] = {}
    """What `items` holds. Loading fills it in, so that a frozen version reads no table again."""
    attached: SkipJsonSchema[dict[str, FileFacts]] = {}
    """Likewise: the clips, and the pictures whose names come from placeholders."""

    @cached_property
    def questions(self) -> dict[str, Question]:
        """Every question outside the comprehension check, by name."""
        return {name: question for step in self.steps.values() for name, question in step.asked.items()}

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """The questions that are scored."""
        asked = self.questions.items()
        return {name: q for name, q in asked if isinstance(q, Rating) and not q.is_check}

    @cached_property
    def graded(self) -> set[str]:
        """The questions that measure accuracy: they have a right answer, and are no check or practice."""
        names = (name for name, place in walk(self.order) if name in self.steps and not place.practice)
        asked = (each for name in names for each in self.steps[name].asked.items())
        return {name for name, each in asked if each.is_check and not each.is_attention_check}

    @cached_property
    def rewarded(self) -> set[str]:
        """The questions whose right answers earn the bonus."""
        return (set(self.bonus.questions) or self.graded) if self.bonus else set()

    @property
    def sections(self) -> dict[str, dict[str, Any]]:
        """The three kinds of factor, in the order in which their levels take effect."""
        return {"counterbalance": self.counterbalance, "factors": self.factors, "within": self.within}
