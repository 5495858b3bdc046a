"""The course sites whose downloads and gradebooks Parlour reads."""

from parlour_core.checking.classes.sites.blackboard import Blackboard
from parlour_core.checking.classes.sites.brightspace import Brightspace
from parlour_core.checking.classes.sites.canvas import Canvas
from parlour_core.checking.classes.sites.gradescope import Gradescope
from parlour_core.checking.classes.sites.moodle import Moodle
from parlour_core.checking.classes.sites.site import Site

SITES: dict[str, Site] = {site.name: site for site in (Moodle(), Blackboard(), Brightspace(), Gradescope(), Canvas())}
"""In the order in which they are offered a download's entries. Canvas's names are the least distinctive."""
