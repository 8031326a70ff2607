"""Turn a model's text into speech, as it arrives.

The result does not depend on how the text was cut: each stage holds back only what it cannot
judge yet. A whole reply is a stream of one piece.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

SILENCE = "NO_REPLY"

_MAX_SILENCE_CHARS = 64
_ASCII_SPACE = " \t\n\r\v\f"
# No piece of markup is taken to be longer, which bounds both the delay and the work.
_WINDOW_CHARS = 512
_STEM_CHARS = len("think")


@dataclass(frozen=True, slots=True)
class _Grammar:
    """One kind of markup."""

    start: re.Pattern[str]
    """A character at which it may begin."""
    undecided: re.Pattern[str]
    """An end of the text whose meaning depends on what follows."""
    rules: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...]
    """What it looks like, and what is said instead. The first match counts."""


def _grammar(
    start: str, undecided: str, *rules: tuple[str, str | Callable[[re.Match[str]], str]]
) -> _Grammar:
    compiled = tuple((re.compile(pattern, re.IGNORECASE), said) for pattern, said in rules)
    return _Grammar(re.compile(start), re.compile(rf"(?:{undecided})\Z", re.IGNORECASE), compiled)


# Lone surrogates are legal in JSON, and Home Assistant cannot serialise them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\r\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_FIRST_HALF = re.compile(r"[\ud800-\udbff]")

_THOUGHT = "think|thinking|thought|reasoning|reasoning_scratchpad|scratchpad|tool_call"
_ATTRIBUTES = r"(?:[ \t][^<>\n]*)?"
_MARK = "\x02"  # Surrounds the name of a tag of thought. No input gets here with it.
_TAGS = _grammar(
    "<",
    rf"</?[a-z_]{{0,20}}/?|<(?:{_THOUGHT}|br){_ATTRIBUTES}",
    (rf"<(?:{_THOUGHT}) ?/>", ""),
    (rf"<({_THOUGHT}){_ATTRIBUTES}>", lambda tag: f"{_MARK}{tag[1].lower()}{_MARK}"),
    (rf"<(/(?:{_THOUGHT}))>", lambda tag: f"{_MARK}{tag[1].lower()}{_MARK}"),
    (r"<br ?/?>|</?p>", "\n"),
    (r"</?(?:b|i|u|em|strong|code)>", ""),
)

_FENCE = r"(?:`{3,}|~{3,})[\w+#-]*[ \t]*"
_LINES = _grammar(
    r"(?<=\n)[^\w\n]|(?<=\n)_",
    rf"[-*_=|:#+•>~` \t]+|[ \t]*{_FENCE}",
    (rf"[ \t]*(?:{_FENCE}|[-*_=|:][-*_=|: \t]{{2,}})(?=\n|\Z)", ""),
    # "> 30 °C" is a comparison, and no quotation.
    (r"[ \t]*(?:(?:#{1,6}|[-*+•|])[ \t]+|>+[ \t]+(?![\d \t]))+", ""),
)

_LABEL = r"[^\[\]\n]*"
_TARGET = r"(?:[^()\s]|\([^()\s]*\))*"
_TITLE = r' "[^"\n]*'
_LINKS = _grammar(
    r"[!\[\\]",
    rf'\\|!|!?\[{_LABEL}(?:\](?:\({_TARGET}(?:\([^()\s]*| |{_TITLE}"?)?)?)?',
    (rf'!?\[({_LABEL})\]\({_TARGET}(?:{_TITLE}")?\)', lambda link: link[1]),
    (r"\\([*_#`|\[\]])", lambda escaped: escaped[1]),
)

_EMPHASIS = _grammar(
    r"[*_`~| ]",
    r"\*+|\*[\d*#]{0,22}|_+|~| ?\|? ?",
    # A code to dial, such as *1234#.
    (r"\*[\d*#]{0,20}\d#", lambda kept: kept[0]),
    # A product, or a name such as light.desk_lamp.
    (r"(?<= )\*(?= )|(?<=[\d)])\*{1,2}(?=[\d(])|(?<=[^\W_])_+(?=[^\W_])", lambda kept: kept[0]),
    (r"(?<=[a-z\d])\*(?=[a-z\d])", "*"),
    (r"\*+|_+|`|~~", ""),
    (r" \| ?(?=\n|\Z)", ""),
    (r" \|(?= )", ","),
)

_PICTURE = (
    r"[\U0001f000-\U0001faff\u231a\u231b\u2328\u23cf\u23e9-\u23f3\u23f8-\u23fa\u25fd\u25fe"
    r"\u2600-\u2604\u260e\u2611\u2614\u2615\u2618\u261d\u2620\u2622\u2623\u2626\u262a\u262e\u262f"
    r"\u2638-\u263a\u2648-\u2653\u265f\u2668\u267b\u267f\u2692-\u2697\u2699\u269b\u269c\u26a0"
    r"\u26a1\u26a7\u26aa\u26ab\u26b0\u26b1\u26bd\u26be\u26c4\u26c5\u26c8\u26ce\u26cf\u26d1\u26d3"
    r"\u26d4\u26e9\u26ea\u26f0-\u26f5\u26f7-\u26fa\u26fd\u2702\u2705\u2708-\u270d\u270f\u2712"
    r"\u2714\u271d\u2721\u2728\u2733\u2734\u2744\u2747\u274c\u274e\u2753-\u2755\u2757\u2763"
    r"\u2764\u27b0\u27bf\u2b1b\u2b1c\u2b50\u2b55]"
)
# Arrows, ©, ™ and the like, which are text unless a variation selector makes them emoji.
_DUAL = (
    r"[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2194-\u2199\u21a9\u21aa\u24c2\u25aa\u25ab\u25b6"
    r"\u25c0\u25fb\u25fc\u2640\u2642\u2660\u2663\u2665\u2666\u267e\u2716\u27a1\u2934\u2935"
    r"\u2b05-\u2b07\u3030\u303d\u3297\u3299]"
)
_MODIFIER = r"[\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f]"
# The joiner only counts within an emoji: Persian and the Indic scripts spell with it.
_EMOJI = rf"[ \t]*+(?:{_PICTURE}|{_DUAL}\ufe0f)(?:\u200d{_DUAL}?|{_MODIFIER})*"
_SIGNS = {"\u2795": "+", "\u2796": "\u2212", "\u2797": "÷"}
_PICTURES = _grammar(
    r"[ \t]|[^\x00-\x7f]",
    rf"(?:{_EMOJI})*+[ \t]*+{_DUAL}?",
    (rf"(?:{_EMOJI})++(?=[.,;:!?)。，！？])", ""),
    (rf"(?:{_EMOJI})++", " "),
    (_MODIFIER, ""),
    (r"[ \t]+", lambda blanks: blanks[0]),
    (f"[{''.join(_SIGNS)}]", lambda sign: _SIGNS[sign[0]]),
)


class _Stage:
    """Rewrites a stream by one grammar."""

    def __init__(self, grammar: _Grammar) -> None:
        self._grammar = grammar
        self._text = "\n"  # The character before the held text, for the rules that look back.

    def feed(self, piece: str, is_last: bool) -> str:
        text, at, said = self._text + piece, 1, []
        while found := self._grammar.start.search(text, at):
            said.append(text[at : found.start()])
            at, limit = found.start(), found.start() + _WINDOW_CHARS
            if not is_last and len(text) < limit and self._grammar.undecided.match(text, at):
                break
            speech, at = self._rewrite(text, at, limit)
            said.append(speech)
        else:
            said.append(text[at:])
            at = len(text)
        self._text = text[at - 1 :]
        return "".join(said)

    def _rewrite(self, text: str, at: int, limit: int) -> tuple[str, int]:
        for pattern, said in self._grammar.rules:
            if match := pattern.match(text, at, limit):
                return said if isinstance(said, str) else said(match), match.end()
        return text[at], at + 1


class SpeechCleaner:
    """Removes reasoning, Markdown and emoji from one reply, and keeps units and symbols."""

    def __init__(self) -> None:
        """Start a reply."""
        self._tags = _Stage(_TAGS)
        self._markup = [_Stage(grammar) for grammar in (_LINES, _LINKS, _EMPHASIS, _PICTURES)]
        self._half = ""
        self._closing: str | None = None
        """How the tag that ends the current thought begins."""
        self._opening: str | None = ""
        """The reply so far, for as long as it may be the marker of silence."""
        self._has_spoken = False
        self._gap = ""

    def feed(self, piece: str) -> str:
        """Take the next piece, and return what can be spoken now."""
        return self._polish(self._unless_silence(self._without_thoughts(piece, False)), False)

    def finish(self, *, is_complete: bool = True) -> str:
        """Return the rest. A reply that broke off inside the marker of silence has none."""
        text = self._unless_silence(self._without_thoughts("", True))
        if is_complete and self._opening and self._opening.strip(_ASCII_SPACE) != SILENCE:
            text = self._opening
        return self._polish(text, True)

    def _without_thoughts(self, piece: str, is_last: bool) -> str:
        visible = []
        text = self._tags.feed(_UNPRINTABLE.sub("", self._whole_characters(piece)), is_last)
        for is_tag, part in zip(cycle((False, True)), text.split(_MARK)):
            if self._closing:
                if is_tag and part.startswith(self._closing):
                    self._closing = None
            elif not is_tag:
                visible.append(part)
            elif not part.startswith("/"):
                # Models close <thinking> with </think>. A tool call within a thought closes none.
                self._closing = f"/{part[:_STEM_CHARS]}"
        return "".join(visible)

    def _whole_characters(self, piece: str) -> str:
        """Join the two halves in which JSON spells a rare character, which a server may part."""
        text = self._half + piece
        self._half = text[-1] if _FIRST_HALF.fullmatch(text[-1:]) else ""
        whole = text.removesuffix(self._half).encode("utf-16-le", "surrogatepass")
        return whole.decode("utf-16-le", "surrogatepass")

    def _unless_silence(self, text: str) -> str:
        if self._opening is None:
            return text
        opening = self._opening + text
        begun = opening.lstrip(_ASCII_SPACE)
        is_candidate = SILENCE.startswith(begun) or begun.rstrip(_ASCII_SPACE) == SILENCE
        if is_candidate and len(opening) <= _MAX_SILENCE_CHARS:
            self._opening = opening
            return ""
        self._opening = None
        return opening

    def _polish(self, text: str, is_last: bool) -> str:
        for stage in self._markup:
            text = stage.feed(text, is_last)
        # A run of blanks becomes one, which is only said once a word follows it.
        said = []
        for part in re.findall(r"[ \t\n\v\f]+|[^ \t\n\v\f]+", text):
            if part[0] in _ASCII_SPACE:
                self._gap = "\n" if "\n" in self._gap + part else " "
            else:
                said.append(self._gap + part if self._has_spoken else part)
                self._has_spoken, self._gap = True, ""
        return "".join(said)
