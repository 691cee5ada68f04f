"""The story's own HTML and typography, and small figures, for a front end that makes pages."""

from tarry.journal.exports.stylesheet import TYPOGRAPHY
from tarry.journal.narration.as_html import prose_html
from tarry.rules.creatures.armour import both_scales, other_scale
from tarry.rules.wording import listed, percent

__all__ = ["TYPOGRAPHY", "both_scales", "listed", "other_scale", "percent", "prose_html"]
