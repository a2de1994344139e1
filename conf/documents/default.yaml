# The limits on one Markdown, HTML, PDF, Word or reStructuredText file. They stand under `source`.
max_file_mb: 200  # a PDF or Word file, with its images
max_unpacked_mb: 50  # a document's text and markup once unpacked, without images and fonts
max_elements: 1000000  # lines, or tags and marks such as * and [; in a PDF, what one page draws
max_pages: 5000  # of a PDF
max_nesting: 200  # lists within lists, or elements within elements
