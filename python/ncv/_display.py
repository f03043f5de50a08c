"""Turns the program's output into HTML for a notebook. Every text is escaped, and the chart is a picture."""

import base64
import html
import re

# Markdown as the program writes it: a backslash stands before each character that would otherwise be markup.
_CELL = re.compile(r"\|((?:\\.|[^\\|])+)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_RULE = re.compile(r"[|:-]+")


def _inline(markdown: str) -> str:
    markdown = markdown.strip()
    if markdown.startswith("**") and markdown.endswith("**"):
        return f"<strong>{_inline(markdown[2:-2])}</strong>"
    return html.escape(_ESCAPED.sub(r"\1", markdown))


def table(markdown: str) -> str:
    """One table, with its caption and footnote."""
    parts = []
    for block in markdown.strip().split("\n\n"):
        if not block.startswith("|"):
            parts.append(f"<p>{_inline(block)}</p>")
            continue
        rows = []
        for index, line in enumerate(block.split("\n")):
            if not _RULE.fullmatch(line):
                tag = "td" if index else "th"
                rows.append("".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in _CELL.findall(line)))
        parts.append("<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>")
    return "".join(parts)


def paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"


def picture(svg: bytes, description: str) -> str:
    return f'<img alt="{html.escape(description)}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
