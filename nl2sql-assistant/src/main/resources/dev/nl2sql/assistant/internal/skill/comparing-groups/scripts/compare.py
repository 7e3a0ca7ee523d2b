#!/usr/bin/env python3
"""Compares each group's rate or average with a baseline's. Needs only the standard library.

Rates get Newcombe's interval, and averages Welch's. With several comparisons the intervals are
widened (Bonferroni), so that all of them hold together 95 times in 100.
"""

import argparse
import json
import math
import sys
from statistics import NormalDist

ALPHA = 0.05
RATE = ("n", "successes")
AVERAGE = ("n", "total", "squares")


def load(path):
    """Returns the groups of a result's file, each a dict of its label and figures."""
    with open(path, encoding="utf-8-sig") as file:
        result = json.load(file)
    if not isinstance(result, dict) or not {"columns", "rows"} <= result.keys():
        raise ValueError("this is not a query's result")
    if result.get("truncated"):
        raise ValueError("the result was cut off; query one row for each group")
    names = [(c["name"] if isinstance(c, dict) else c).lower() for c in result["columns"]]
    needed = RATE if "successes" in names else AVERAGE
    if not set(needed) <= set(names[1:]):
        raise ValueError("the columns must be label, n, successes or label, n, total, squares")
    groups = []
    for row in result["rows"]:
        group = {"label": str(row[0])}
        for name in needed:
            value = row[names.index(name)]
            if not isinstance(value, (int, float)) or not math.isfinite(value):
                raise ValueError(f"{name} of {row[0]} is not a number")
            group[name] = value
        if group["n"] < 2:
            raise ValueError(f"{row[0]} has fewer than 2 units")
        if not 0 <= group.get("successes", 0) <= group["n"]:
            raise ValueError(f"successes of {row[0]} must be from 0 to n")
        group["mean"] = group[needed[1]] / group["n"]
        groups.append(group)
    if len(groups) < 2 or len({group["label"] for group in groups}) < len(groups):
        raise ValueError("there must be at least two groups, and one row for each")
    return groups


def wilson(group, z):
    n, p = group["n"], group["mean"]
    centre = p + z * z / (2 * n)
    half = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return (centre - half) / (1 + z * z / n), (centre + half) / (1 + z * z / n)


def newcombe(base, other, alpha):
    z = NormalDist().inv_cdf(1 - alpha / 2)
    (base_low, base_high), (low, high) = wilson(base, z), wilson(other, z)
    p, q = base["mean"], other["mean"]
    return q - p - math.hypot(q - low, base_high - p), q - p + math.hypot(high - q, p - base_low)


def t_quantile(alpha, freedom):
    """The t that is exceeded, on either side, with probability alpha."""
    if freedom > 1000:
        z = NormalDist().inv_cdf(1 - alpha / 2)
        return z + (z**3 + z) / (4 * freedom)
    # With t = sqrt(freedom) * tan(angle), the density is a power of the angle's cosine.
    scale = 2 * math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    steps = 50_000
    width = math.pi / 2 / steps
    tail = 0
    for step in range(steps):
        mass = scale / math.sqrt(math.pi) * math.sin((step + 0.5) * width) ** (freedom - 1) * width
        if tail + mass >= alpha:
            return math.sqrt(freedom) / math.tan((step + (alpha - tail) / mass) * width)
        tail += mass
    raise ValueError("alpha must be below 1")


def noise(group):
    """The variance of a group's mean."""
    spread = group["squares"] - group["total"] * group["mean"]
    if spread < -1e-9 * abs(group["squares"]):
        raise ValueError(f"squares of {group['label']} is too small to be SUM(x * x)")
    return max(spread, 0) / (group["n"] - 1) / group["n"]


def welch(base, other, alpha):
    a, b = noise(base), noise(other)
    if a + b == 0:
        raise ValueError("the values do not vary within the groups, so chance cannot be judged")
    freedom = (a + b) ** 2 / (a * a / (base["n"] - 1) + b * b / (other["n"] - 1))
    half = t_quantile(alpha, freedom) * math.sqrt(a + b)
    difference = other["mean"] - base["mean"]
    return difference - half, difference + half


def is_uneven(groups):
    """Whether an equal split would give such sizes less than once in a thousand times."""
    share, units = 1 / len(groups), sum(group["n"] for group in groups)
    most = NormalDist().inv_cdf(1 - 0.0005 * share) * math.sqrt(units * share * (1 - share))
    return any(abs(group["n"] - units * share) > most for group in groups)


def plain(number, sign=""):
    """At least two decimals and three digits, and never an exponent."""
    decimals = max(2, 2 - math.floor(math.log10(abs(number)))) if number else 2
    return f"{number:{sign}.{decimals}f}"


def report(groups, baseline, equal_split):
    base = next((group for group in groups if baseline in (None, group["label"])), None)
    if base is None:
        raise ValueError(f"no group is labelled {baseline}")
    others = [group for group in groups if group is not base]
    rates = "successes" in base
    scale, unit, change_unit = (100, "%", " points") if rates else (1, "", "")

    def figure(group):
        return f"{group['label']}: {plain(scale * group['mean'])}{unit} (n={group['n']:.0f})"

    lines = [figure(base) + ", the baseline"]
    for other in others:
        low, high = (newcombe if rates else welch)(base, other, ALPHA / len(others))
        verdict = "higher" if low > 0 else "lower" if high < 0 else "no clear difference"
        lines.append(
            f"{figure(other)}, {plain(scale * (other['mean'] - base['mean']), '+')}{change_unit},"
            f" 95% interval {plain(scale * low, '+')} to {plain(scale * high, '+')}: {verdict}"
        )
    if len(others) > 1:
        lines.append(f"The intervals allow for {len(others)} comparisons.")
    if not rates and any(group["n"] < 30 for group in groups):
        lines.append("Warning: in a group this small, a few extreme values can mislead.")
    if equal_split and is_uneven(groups):
        lines.append("Warning: the sizes are too uneven for an equal split. Check the assignment.")
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="a query's result, as JSON")
    parser.add_argument("--baseline", help="the label to compare with; by default the first row's")
    parser.add_argument("--equal-split", action="store_true", help="check that sizes are equal")
    options = parser.parse_args()
    try:
        print(report(load(options.file), options.baseline, options.equal_split))
    except (OSError, ValueError) as error:
        sys.exit(f"{options.file}: {error}")


if __name__ == "__main__":
    main()
