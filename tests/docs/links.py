"""Fails if a link in the manual leads to no file or heading, or if no link leads to a page."""

import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    plain = (re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in plain}


pages = [Path("README.md").resolve(), *sorted(Path("docs").resolve().rglob("*.md"))]
unlinked, faults = set(pages[1:]), []
for page in pages:
    for link in re.findall(r"\]\(([^):\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        if target != page:
            unlinked.discard(target)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            faults.append(f"{page}: {link} leads nowhere")
faults += [f"{page}: no link leads here" for page in unlinked]
sys.exit("\n".join(faults) or None)
