"""The document model as a Word file, in styles that the reader can change."""

import io

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from advisor.reports import plots
from advisor.reports.document import Block, Bullets, Callout, Code, Document, Flow, Grid, Heading, Paragraph, printable

_TONES = {"main": plots.ACCENT, "good": "#3b7d4f", "warn": "#9a5b00"}


def to_word(document: Document) -> bytes:
    word = docx.Document()
    word.core_properties.title, word.core_properties.author = printable(document.title)[:250], ""
    word.core_properties.comments = ""
    _set_styles(word)
    word.add_heading(printable(document.title), 0)
    word.add_paragraph(printable(document.subtitle), "Note")
    for block in document.blocks:
        _add(word, block)
    output = io.BytesIO()
    word.save(output)
    return output.getvalue()


def _colour(code: str) -> RGBColor:
    return RGBColor.from_string(code.removeprefix("#"))


def _set_styles(word: WordFile) -> None:
    page = word.sections[0]
    page.left_margin = page.right_margin = Inches((8.5 - plots.WIDTH) / 2)
    word.styles["Normal"].font.name, word.styles["Normal"].font.size = "Calibri", Pt(10.5)
    word.styles["Normal"].paragraph_format.space_after = Pt(6)
    for name, size in {"Note": 9, "Code": 8.5, "Cell": 9}.items():
        style = word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style, style.font.size = word.styles["Normal"], Pt(size)
    word.styles["Note"].font.color.rgb = _colour("#59646c")
    word.styles["Code"].font.name = "Courier New"
    word.styles["Cell"].paragraph_format.space_after = word.styles["Cell"].paragraph_format.space_before = Pt(1.5)
    for name in ("Title", "Heading 1", "Heading 2"):
        word.styles[name].font.color.rgb = _colour(plots.ACCENT)


def _add(word: WordFile, block: Block) -> None:
    match block:
        case Heading():
            word.add_heading(printable(block.text), block.level - 1)
        case Paragraph():
            _write(word.add_paragraph(style="Note" if block.quiet else None), block)
        case Callout():
            paragraph = _write(word.add_paragraph(), Paragraph(block.text, f"{block.lead}:"))
            paragraph.runs[0].font.color.rgb = _colour(_TONES[block.tone])
            paragraph.runs[1].bold = block.tone == "main"
            paragraph.paragraph_format.keep_with_next = True
        case Bullets():
            for item in block.items:
                _write(word.add_paragraph(style="List Bullet"), item)
        case Grid():
            _table(word, block)
        case Code():
            word.add_paragraph(printable(block.text.rstrip()), "Code")
        case _:
            word.add_picture(io.BytesIO(plots.picture(block, "png")), width=Inches(plots.WIDTH))
            if not isinstance(block, Flow):
                word.paragraphs[-1].paragraph_format.keep_with_next = True
                word.add_paragraph(printable(block.caption), "Note")


def _write(target: WordParagraph, paragraph: Paragraph) -> WordParagraph:
    if paragraph.lead:
        target.add_run(printable(f"{paragraph.lead} ")).bold = True
    target.add_run(printable(paragraph.text))
    return target


def _table(word: WordFile, grid: Grid) -> None:
    table = word.add_table(0, len(grid.header))
    table.style, table.autofit = word.styles["Light Shading"], False
    # The style's header row, without its shaded bands or bold first column.
    table._tbl.tblPr.find(qn("w:tblLook")).attrib.update(
        {qn("w:val"): "0620", qn("w:noHBand"): "1", qn("w:firstColumn"): "0"}
    )
    # A heading may wrap between its words, but not inside one.
    longest = [
        max(min(max(map(len, cells)), 45), *(len(word) + 1 for word in name.split())) + 3
        for name, *cells in zip(grid.header, *grid.rows, strict=True)
    ]
    for column, length in zip(table.columns, longest, strict=True):
        column.width = Inches(plots.WIDTH * length / sum(longest))
    cell_style = word.styles["Cell"].style_id
    for row in [grid.header, *grid.rows]:
        for position, (cell, text) in enumerate(zip(table.add_row().cells, row, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = cell_style  # setting it by name searches every style, for every cell
            paragraph.add_run(printable(text)).bold = row is grid.header
            if position >= grid.text_columns:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeat it on every page
    word.add_paragraph(style="Cell")
