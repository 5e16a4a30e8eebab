"""Changed copies of a page. Most labelled pages are long and name their parts in English, and many others do not."""

import codecs
import random
import zlib
from collections.abc import Callable

import lxml.etree
import lxml.html
from lxml.html import HtmlElement

NAMING_TAGS = ("main", "article", "section", "nav", "aside", "header", "footer", "figure")
BLOCK_TAGS = {*NAMING_TAGS, "div", "p", "ul", "ol", "li", "dl", "table", "form", "pre", "h2", "h3", "h4"}

Step = Callable[[HtmlElement, random.Random], None]


def variants_of(html: bytes, chance: random.Random) -> list[bytes]:
    """One that keeps its names, and one that does not."""
    unnamed: list[list[Step]] = [[unname], [unname, shorten], [unname, flatten], [unname, shorten, flatten]]
    steps = chance.choice(unnamed)
    return [changed(html, [shorten], chance), changed(html, steps, chance)]


def changed(html: bytes, steps: list[Step], chance: random.Random) -> bytes:
    root = lxml.html.document_fromstring(html, lxml.html.HTMLParser(encoding="utf-8"))
    lxml.etree.strip_elements(root, "script", "style", "meta", "link", with_tail=False)
    for step in steps:
        step(root, chance)
    return bytes(lxml.html.tostring(root, encoding="utf-8"))


def unname(root: HtmlElement, chance: random.Random) -> None:
    """Takes away the tags and most of the words that say what an element is."""
    salt = chance.getrandbits(32)
    for element in root.iter(lxml.etree.Element):
        if element.tag in NAMING_TAGS:
            element.tag = "div"
        element.attrib.pop("role", None)
        element.attrib.pop("itemprop", None)
        for key in ("class", "id"):
            if names := element.get(key, "").split():
                names = [name for name in names if name.isprintable()]
                scrambled = [
                    codecs.encode(name, "rot13") if zlib.crc32(name.encode(), salt) % 3 else name for name in names
                ]
                element.set(key, " ".join(scrambled))


def shorten(root: HtmlElement, chance: random.Random) -> None:
    """Takes away most elements, but never the headline or an element's largest child."""
    share_to_drop = chance.uniform(0.5, 0.95)
    above_a_headline = {element for headline in root.iter("h1") for element in headline.iterancestors()}
    unvisited = [root]
    while unvisited:
        children = list(unvisited.pop().iterchildren(lxml.etree.Element))
        children.sort(key=lambda child: len(child.text_content()), reverse=True)
        for rank, child in enumerate(children):
            may_go = rank > 0 and child.tag in BLOCK_TAGS and child not in above_a_headline
            if may_go and chance.random() < share_to_drop:
                child.drop_tree()
            else:
                unvisited.append(child)


def flatten(root: HtmlElement, chance: random.Random) -> None:
    """Writes headings and paragraphs as older sites do, as boxes or as lines of one box."""
    has_only_lines = chance.random() < 0.5
    for element in list(root.iter("p", "h1", "h2", "h3", "h4")):
        if element.tag == "p" and has_only_lines:
            element.append(root.makeelement("br"))
            element.append(root.makeelement("br"))
            element.drop_tag()
        else:
            element.tag = "div"
