"""Each language's letters, as its word games use them, and its usual keyboard."""

from collections.abc import Sequence
from typing import NamedTuple

from unriddle.model import Letters
from unriddle.util.text import graphemes

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_QWERTZ = "qwertzuiop asdfghjkl yxcvbnm"
_HEBREW_POINTS = "".join(map(chr, (*range(0x5B0, 0x5BD), 0x5C1, 0x5C2)))
_KEYS_IN_A_ROW = 12


class Language(NamedTuple):
    name: str
    # Rows of keys.
    keyboard: str = _QWERTY
    # The accented letters that its games fold.
    folded: str = ""
    # As in `Letters`.
    whole: str = ""
    tiles: str | None = None
    written_out: str = ""

    @property
    def characters(self) -> set[str]:
        return set(self.keyboard + self.folded) - {" "}

    @property
    def written_in(self) -> str:
        """The same for a class of a regular expression, with final forms and syllables."""
        return "".join(sorted(self.characters)) + "ςךםןץף" + "가-힣" * (self.tiles == "jamo")


LANGUAGES = {
    "ar": Language("Arabic", "ضصثقفغعهخحجد شسيبلاتنمكط ذئءؤرىةوزظ", "أإآ", "ؤ ئ"),
    "bg": Language("Bulgarian", "уеишщксдзцб ьяаожгтнвмч юйъфхпрл"),
    "bn": Language(
        "Bengali",
        "অআইঈউঊঋএঐওঔ ািীুূৃেৈোৌ্ কখগঘঙচছজঝঞট ঠডঢণতথদধনপফ বভমযরলশষসহৎ ংঃঁ়",
    ),
    "ca": Language("Catalan", "qwertyuiop asdfghjklç zxcvbnm", "àèéíïòóúü", "ç"),
    "cs": Language("Czech", "ěščřžýáíéúů qwertzuiop asdfghjkl yxcvbnm ďňóť"),
    "cy": Language("Welsh", _QWERTY, "âêîôûŵŷï", "ch dd ff ng ll ph rh th"),
    "da": Language("Danish", "qwertyuiopå asdfghjklæø zxcvbnm"),
    "de": Language("German", "qwertzuiopü asdfghjklöä yxcvbnm", written_out="ß"),
    "el": Language("Greek", "ερτυθιοπ ασδφγηξκλ ζχψωβνμ", "άέήίόύώϊϋΐΰ"),
    "en": Language("English"),
    "es": Language("Spanish", "qwertyuiop asdfghjklñ zxcvbnm", "áéíóúü", "ñ"),
    "fa": Language("Persian", "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزژرذدپوئ", "آأؤ", "ئ", written_out="يك"),
    "fi": Language("Finnish", "qwertyuiopå asdfghjklöä zxcvbnm"),
    "fr": Language("French", "azertyuiop qsdfghjklm wxcvbn", "àâçéèêëîïôùûüÿœæ"),
    "he": Language("Hebrew", "קראטופ שדגכעיחל זסבהנמצת", _HEBREW_POINTS),
    "hi": Language(
        "Hindi",
        "अआइईउऊऋएऐओऔ ािीुूृेैोौ् कखगघङचछजझञट ठडढणतथदधनपफ बभमयरलवशषसह ऑॉंँः़",
    ),
    "hr": Language("Croatian", "qwertzuiopšđ asdfghjklčćž yxcvbnm", whole="dž lj nj"),
    "hu": Language(
        "Hungarian",
        "qwertzuiopőú asdfghjkléáű íyxcvbnmöüó",
        whole="cs dz dzs gy ly ny sz ty zs",
    ),
    "id": Language("Indonesian"),
    "is": Language("Icelandic", "qwertyuiopð asdfghjklæö zxcvbnmþ áéíóúý"),
    "it": Language("Italian", _QWERTY, "àèéìíòóùú"),
    "ko": Language(
        "Korean",
        "ㅃㅉㄸㄲㅆㅒㅖ ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
        tiles="jamo",
    ),
    "lt": Language("Lithuanian", f"ąčęėįšųūž {_QWERTY}"),
    "lv": Language("Latvian", f"āčēģīķļņšūž {_QWERTY}"),
    "nb": Language("Norwegian", "qwertyuiopå asdfghjkløæ zxcvbnm"),
    "nl": Language("Dutch", _QWERTY, "áàäéèêëíïóöúü"),
    "pl": Language("Polish", f"ąćęłńóśźż {_QWERTY}"),
    "pt": Language("Portuguese", _QWERTY, "áàâãçéêíóôõúü"),
    "ro": Language("Romanian", "qwertyuiopăî asdfghjklșț zxcvbnmâ", written_out="şţ"),
    "ru": Language("Russian", "йцукенгшщзхъ фывапролджэ ячсмитьбю", "ё"),
    "sk": Language("Slovak", f"ľščťžýáíéúä {_QWERTZ} ďĺňóôŕ"),
    "sl": Language("Slovene", "qwertzuiopš asdfghjklčž yxcvbnm"),
    "sv": Language("Swedish", "qwertyuiopå asdfghjklöä zxcvbnm"),
    "ta": Language("Tamil", "அஆஇஈஉஊஎஏஐஒஓஔ ்ாிீுூெேைொோௌ கஙசஞடணதநபமயர லவழளறனஜஷஸஹஃ"),
    "tr": Language("Turkish", "qwertyuıopğü asdfghjklşi zxcvbnmöç"),
    "uk": Language("Ukrainian", "йцукенгшщзхї фівапролджє ґячсмитьбю"),
}


def keys_for(
    symbols: Sequence[str], letters: Letters, language: Language | None
) -> list[list[str]]:
    """Rows of keys that type the whole alphabet, and each of these letters."""
    # A letter with marks is typed in pieces, and a digraph has a key of its own too.
    pieces = (s if len(s) > 1 and len(graphemes(s)) == 1 else [s] for s in symbols)
    needed = {key for keys in pieces for key in keys}
    language = language or _nearest(needed, letters)
    rows = [[*row] for row in language.keyboard.split()] if language else []
    rows = [
        [key for key in row if letters.letter(key) == key == letters.cut(key)[0]] for row in rows
    ]
    unfolded = language.folded if language and not letters.fold else ""
    rest = sorted(needed.union(unfolded, letters.digraphs).difference(*rows))
    count = -(-len(rest) // _KEYS_IN_A_ROW)
    extra = [rest[len(rest) * at // count : len(rest) * (at + 1) // count] for at in range(count)]
    return list(filter(None, rows + extra))


def _nearest(keys: set[str], letters: Letters) -> Language | None:
    """The keyboard for a list that does not say its language. Latin letters do not tell it."""
    if letters.turkish or keys & LANGUAGES["en"].characters:
        return LANGUAGES["tr" if letters.turkish else "en"]._replace(folded="")
    usual = (LANGUAGES[code] for code in ("ru", "ar", *LANGUAGES))
    best = max(usual, key=lambda language: len(keys & language.characters))
    return best._replace(folded="") if 2 * len(keys & best.characters) > len(keys) else None
