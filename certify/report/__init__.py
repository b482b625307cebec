"""A review written out: as one self-contained page, as a LaTeX appendix, or in a notebook."""

from certify.report.contents import Report, build_report
from certify.report.writing import as_appendix, as_page

__all__ = ["Report", "as_appendix", "as_page", "build_report"]
