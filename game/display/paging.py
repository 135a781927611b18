"""One page of a long list, for components/_pager.html."""

from typing import NamedTuple

from django.core.paginator import Paginator


class Paging(NamedTuple):
    """`items` are the places on this page, and `numbers` the pages to offer, None for a gap."""

    number: int
    pages: int
    items: slice
    numbers: list[int | None]


def paging(count: int, size: int, wanted: int | str | None) -> Paging:
    """The page asked for, or the nearest there is."""
    paginator = Paginator(range(count), size)
    number = paginator.get_page(wanted).number
    offered = paginator.get_elided_page_range(number, on_each_side=1, on_ends=1)
    return Paging(
        number,
        paginator.num_pages,
        slice((number - 1) * size, number * size),
        [each if isinstance(each, int) else None for each in offered],
    )
