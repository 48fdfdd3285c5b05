"""The closed classes of English words that shape a phrase."""

from functools import lru_cache
from unicodedata import normalize


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


NEGATIONS = words("not no never cannot without nor neither non")
# A phrase neither begins nor ends with one of these.
FUNCTION_WORDS = words(
    """a an the this that these those my your his her its our their some any such each
    and or but so yet if than then because while as whether although though unless until since
    of in on at to for from by with into onto about via per upon within between among through
    before after over under across during against toward towards vs etc e.g. i.e.
    am is are was were be been being has have had having do does did will would shall should
    can could may might it it's i i'm i'll i've we we'll we're we've they they're he she
    you're you'll you've that's there there's here's let's which who whom whose what when where how
    also very just"""
)
NOUN_OPENERS = words(
    """a an the these those my your his her its our their some any each every
    of in on at to for from by with into about via per between through across during against"""
)
PRONOUNS = words("you me him them us")
PARTICLES = words("up out off down away back")
NAME_LINKS = words("of de da van von der &")
UNITS = words(
    """% percent hundred thousand million billion trillion k m bn x times fold
    ns ms s sec second minute min hour h day week month year kb mb gb tb kib mib gib byte bit
    hz khz mhz ghz mm cm km kg g mg ml mile meter metre degree dollar euro pound usd eur"""
)


@lru_cache(maxsize=1 << 15)
def fold(word: str) -> str:
    return normalize("NFC", word).casefold().replace("’", "'")


def stem(word: str) -> str:
    """Equal for a word's singular, plural and possessive."""
    return fold(word).removesuffix("'s").removesuffix("s")


@lru_cache(maxsize=1 << 15)
def is_negation(word: str) -> bool:
    return fold(word) in NEGATIONS or fold(word).endswith("n't")
