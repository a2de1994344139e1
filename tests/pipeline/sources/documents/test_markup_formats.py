import pytest

from mutacon.errors import MutaConError

PLACES = ["source_file", "source_heading", "source_line"]
MARKDOWN = """\
---
title: It is front matter.
---
# Use

The *door* is [open]({{ site.url }}).[^1] Call `x = f(1). It` before
you leave. Tom &amp; Ann type <name> there.

- The gate is shut [3].
- [x] The lamp is lit.
- the rest of the house is dark

```
It is code.
```
| name | text |
|---|---|
| Peru | The cell is full. |
The prose goes on.

> [!NOTE]
> The note is short.

:::tip
The value is {{ site.value }} today. The area is $\\pi r^2$ at most. It costs $5 or $10.
:::

## References

1. Lee, A. (2001). The book is long.

[^1]: The footnote is long.
"""
HTML = """\
<html><head><title>It is a title.</title><script>var a = "It is a script.";</script></head>
<body class="has-sidebar"><header><p>We sell tents.</p></header>
<nav><a href="/">This is a link.</a></nav><div class="cookie-banner">We use cookies.</div>
<main><h2>Use<a class="headerlink" href="#use">¶</a></h2>
<p>The <b>door</b> is open.<sup><a href="#n1">[1]</a></sup> Call <code>a_b()</code> before
you leave. The room has 20 m<sup>2</sup> on the 5<sup>th</sup>&nbsp;floor.<!-- It is unseen. -->
<p hidden>It is hidden.</p><p>The fee is <del>$5</del> <ins>$6</ins> now.</p>
<div>Opening hours<br>The shop opens at nine, and<br>it closes at five.</div>
<table><tr><th>Name</th></tr><tr><td>The cell is full.</td></tr></table>
<pre>It is code.</pre><figure><figcaption>It is a caption.</figcaption></figure>
<ol class="references"><li>The book is long.</li></ol></main>
<div>It is outside.</div><footer>We own this.</footer></body></html>
"""
RST = """\
:Author: It is front matter.

Use
===

The *door* is `open <https://example.org>`_ [1]_. Call :func:`~tools.close` or ``a_b()`` before
you leave. The :ref:`second part <two>` is short.

.. note:: The note is short.

.. versionadded:: 2.0

   The lamp is new.

.. code-block:: python
   :linenos:

   It is code.

.. It is a comment.

.. [1] The footnote is long.
"""


def test_markdown_reads_as_it_is_shown(source):
    read = source({"a.md": MARKDOWN}, PLACES)
    assert read.texts == [
        "The door is open.",
        "Call x = f(1). It before you leave.",
        "Tom & Ann type <name> there.",
        "The gate is shut.",
        "The lamp is lit.",
        "The prose goes on.",
        "The note is short.",
        "It costs $5 or $10.",
    ]
    assert read.code == ["x = f(1). It", "<name>"]
    once = dict.fromkeys(["front_matter", "fragment", "code_block", "table", "references"], 1)
    assert read.dropped == once | {"footnote": 1, "heading": 2, "code": 2}
    places = [[value for _, value in row["carried"]] for row in read.rows[1:4]]
    assert places == [["a.md", "Use", line] for line in ("6", "7", "9")]


def test_html_reads_as_it_is_shown(source):
    read = source({"a.html": HTML}, PLACES)
    assert read.texts == [
        "The door is open.",
        "Call a_b() before you leave.",
        "The room has 20 m² on the 5th floor.",
        "The fee is $6 now.",
        "The shop opens at nine, and it closes at five.",
    ]
    assert read.code == ["a_b()"]
    once = ["heading", "hidden", "fragment", "table", "code_block", "caption", "references"]
    assert read.dropped == dict.fromkeys(once, 1) | {"header_footer": 2, "navigation": 3}
    assert read.rows[2]["carried"] == list(zip(PLACES, ["a.html", "Use", "6"], strict=True))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("2<sup>n + 1</sup>", "2^(n + 1)"), ("ten rooms<sup>3/</sup>", "ten rooms")],
)
def test_a_superscript_keeps_its_meaning(source, typed, shown):
    assert source({"a.html": f"<p>It has {typed}.</p>"}).texts == [f"It has {shown}."]


def test_rst_reads_as_it_is_shown(source):
    read = source({"a.rst": RST}, PLACES)
    assert read.texts == [
        "The door is open.",
        "Call close or a_b() before you leave.",
        "The second part is short.",
        "The note is short.",
        "The lamp is new.",
    ]
    assert read.code == ["close", "a_b()"]
    assert read.dropped == dict.fromkeys(["front_matter", "heading", "code_block", "footnote"], 1)
    assert [dict(row["carried"])["source_line"] for row in read.rows] == ["6", "6", "7", "9", "13"]


@pytest.mark.parametrize(
    "page",
    [
        '<div class="page-with-sidebar"><p>The door is open.</p></div>',
        "<form><table><tr><td><p>The door is open.</p></td></tr></table></form>",
        '<section id="navigation"><p>The door is open.</p></section>',
        "<html><body></body></html><p>The door is open.",
        "<h2>References</h2><p>The door is open.</p>",
    ],
)
def test_prose_is_kept_in_what_only_looks_like_furniture(source, page):
    assert source({"a.html": page}).texts == ["The door is open."]


@pytest.mark.parametrize("suffix", ["md", "txt"])
@pytest.mark.parametrize("header", ["| name | text |\n|---|---|", "| name | year | text |\n|---|"])
def test_a_table_takes_none_of_the_prose_around_it(source, suffix, header):
    text = f"Chile exports copper to China, and\nthe trade grew in 2020.\n{header}\n"
    text += "| Peru | The door is open. |\nThe dog bit the postman.\n"
    assert source({f"a.{suffix}": text}).texts == [
        "Chile exports copper to China, and the trade grew in 2020.",
        "The dog bit the postman.",
    ]


def test_a_markdown_table_is_a_table_when_its_column_is_named(source):
    table = "| name | text |\n|---|---|\n| Peru | The *door* is open. |\n"
    read = source({"a.md": f"The dog is old.\n\n{table}"}, ["name"], column="Text")
    assert [(row["text"], row["carried"]) for row in read.rows] == [
        ("The door is open.", [("name", "Peru")])
    ]
    assert read.dropped == {"outside_table": 1}
    assert source({"a.md": table}).texts == ["The door is open."]
    with pytest.raises(MutaConError, match=r"no table with a column 'body'.*name, text"):
        source({"a.md": table}, column="body")


def test_word_reads_as_if_its_changes_were_accepted(source, docx):
    run = docx.run
    body = (
        docx.paragraph("Fees", "berschrift1")
        + f"<w:p>{run('The fee is ')}<w:del><w:r><w:delText>$5</w:delText></w:r></w:del>"
        + f"<w:ins>{run('$6')}</w:ins>{run(' not', '<w:vanish/>')}{run('.')}"
        + '<w:r><w:footnoteReference w:id="1"/></w:r>'
        + f"<w:moveFrom>{run(' It moved away.')}</w:moveFrom></w:p>"
        + f"<w:p><w:moveTo>{run('Call ')}</w:moveTo>"
        + run("a_b()", '<w:rFonts w:ascii="Consolas"/>')
        + f"{run(' as in part ')}<w:fldSimple>{run('3')}</w:fldSimple>{run('.')}</w:p>"
        + "<w:tbl><w:tr>"
        + f"<w:tc>{docx.paragraph('The cell is full.')}</w:tc>" * 2
        + "</w:tr></w:tbl>"
        + docx.paragraph("It is a caption.", "Beschriftung")
    )
    file = docx(
        body,
        styles=docx.styles(berschrift1="heading 1", Beschriftung="caption"),
        header1=docx.paragraph("It is a header."),
        footnotes=f'<w:footnote w:id="1">{docx.paragraph("The note is long.")}</w:footnote>',
    )
    read = source({"a.docx": file}, PLACES)
    assert read.texts == ["The fee is $6.", "Call a_b() as in part 3."]
    assert read.code == ["a_b()"]
    reasons = ["heading", "hidden", "table", "caption", "header_footer", "footnote"]
    assert read.dropped == dict.fromkeys(reasons, 1)
    assert read.rows[0]["carried"] == list(zip(PLACES, ["a.docx", "Fees", "2"], strict=True))
