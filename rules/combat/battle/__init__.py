"""The single-round battle: two Combat Strengths, one roll each, and the price of victory."""
