"""The embedded fonts: Source Serif and Source Sans, and Noto for the Japanese characters that they lack."""

import hashlib
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont


class Face(NamedTuple):
    """A font for Latin, Greek and Cyrillic letters, and the one that stands in for it in Japanese."""

    package: str
    name: str
    japanese: str


SERIF = Face("font_source_serif_pro", "SourceSerifPro-Regular", "NotoSerifJP-Regular")
SERIF_BOLD = Face("font_source_serif_pro", "SourceSerifPro-Semibold", "NotoSerifJP-Regular")
ITALIC = Face("font_source_serif_pro", "SourceSerifPro-It", "NotoSerifJP-Regular")
SANS = Face("font_source_sans_pro", "SourceSansPro-Regular", "NotoSansJP-Regular")
SANS_BOLD = Face("font_source_sans_pro", "SourceSansPro-Semibold", "NotoSansJP-Regular")


@cache
def font_name(face: Face) -> str:
    """Register the face with ReportLab, and return the name by which it knows it."""
    pdfmetrics.registerFont(TTFont(face.name, str(files(face.package) / "files" / f"{face.name}.ttf")))
    return face.name


def has_glyph(face: Face, character: str) -> bool:
    return ord(character) in pdfmetrics.getFont(font_name(face)).face.charToGlyph


def unprintable(text: str) -> str | None:
    """Return the first character of the text that some style could not print, if there is one."""
    for character in "".join(text.split()):
        for face in (SERIF, SANS):
            if not has_glyph(face, character) and not _has_japanese_glyph(face.japanese, character):
                return character
    return None


@cache
def japanese_font_name(name: str, characters: str) -> str:
    """Register a font with just these characters of a Japanese one, and return its name.

    ReportLab embeds only TrueType outlines, so the characters' PostScript curves are converted.
    """
    source = _japanese_font(name)
    codes = {ord(each): source.getBestCmap().get(ord(each), ".notdef") for each in characters}
    glyph_names, outlines, glyphs = (
        [".notdef", *sorted(set(codes.values()) - {".notdef"})],
        source.getGlyphSet(),
        {},
    )
    for glyph_name in glyph_names:
        pen = TTGlyphPen(None)
        outlines[glyph_name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[glyph_name] = pen.glyph()
    subset_name = f"{name}-{hashlib.sha256(characters.encode()).hexdigest()[:8]}"
    builder = FontBuilder(source["head"].unitsPerEm)
    builder.updateHead(created=0, modified=0)  # The same plan gives the same bytes.
    builder.setupGlyphOrder(glyph_names)
    builder.setupCharacterMap(codes)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({each: source["hmtx"][each] for each in glyph_names})
    builder.setupHorizontalHeader(ascent=source["hhea"].ascent, descent=source["hhea"].descent)
    builder.setupNameTable({"familyName": subset_name, "styleName": "Regular", "psName": subset_name})
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.save(content := BytesIO())
    pdfmetrics.registerFont(TTFont(subset_name, BytesIO(content.getvalue())))
    return subset_name


def _has_japanese_glyph(name: str, character: str) -> bool:
    return ord(character) in _japanese_font(name).getBestCmap()


@cache
def _japanese_font(name: str) -> ttLib.TTFont:
    return ttLib.TTFont(BytesIO((files("pylopdf_fonts_jp") / f"{name}.otf").read_bytes()))
