"""Fails if a link of the README or the manual leads nowhere, or the README leaves out a page."""

import re
import sys

from pages import PAGES, ROOT, prose_of

INSTALLED = [ROOT / name for name in ("README.md", "LICENSE", "docs", "examples")]
LINK = re.compile(r"\]\((?!https?:)(?P<path>[^)#]*)(?:#(?P<anchor>[^)]*))?\)")


def anchors_of(page):
    """The headings, spelt as GitHub spells their anchors."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    for number, line in enumerate(prose_of(page).splitlines(), 1):
        for link in LINK.finditer(re.sub(r"`[^`]*`", "", line)):
            target = (page.parent / link["path"]).resolve() if link["path"] else page
            yield number, target, link["anchor"]


def problems():
    for page in PAGES:
        for number, target, anchor in links_of(page):
            place = f"{page.relative_to(ROOT)}:{number}"
            if not target.exists():
                yield f"{place}: there is no {target}"
            elif not any(target.is_relative_to(each) for each in INSTALLED):
                yield f"{place}: {target} is not installed beside the manual"
            elif anchor and anchor not in anchors_of(target):
                yield f"{place}: {target.name} has no heading #{anchor}"
    readme, *manual = PAGES
    listed = {target for _, target, _ in links_of(readme)}
    yield from (f"README.md: no link leads to {page.name}" for page in manual if page not in listed)


sys.exit("\n".join(problems()) or 0)
