"""How often inference takes an ordinary page for results, when the query is the first two words of its title.

FOLDER is dev/ of github.com/Murrough-Foley/web-content-extraction-benchmark.
"""

import data
from lab import HTML, open_lab
from words import words

CONFIGURATION = """
[search]
sources = ["site"]
[source.site]
url = "{url}/search?q={{query}}"
rate = 0
[state]
cooldown = false
"""


def main() -> None:
    data_set = data.from_arguments(__doc__)
    pages = data_set.choose([page for page in data.wcxb_pages(data_set.folder) if words(page.title)])
    mistaken = 0
    with open_lab() as lab:
        lab.configure(CONFIGURATION.format(url=lab.server.url))
        for page in pages:
            lab.serve("/search", HTML, page.html())
            query = " ".join(words(page.title)[:2])
            if lab.bl("search", "web", query, "--no-cache", "--format", "json").report()["results"]:
                print(f"{page.file.name} gave results for: {query}")
                mistaken += 1
    print(f"{mistaken} of {len(pages)} pages were taken for results")


if __name__ == "__main__":
    main()
