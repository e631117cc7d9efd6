"""Draws ratios as an SVG chart with a logarithmic axis."""
import math
from html import escape

LEFT, WIDTH, ROW = 300, 460, 18
TICKS = (1 / 16, 1 / 4, 1, 2, 4, 16, 64)


def position(ratio):
    clamped = min(max(ratio, TICKS[0]), TICKS[-1])
    return round(LEFT + WIDTH * math.log(clamped / TICKS[0]) / math.log(TICKS[-1] / TICKS[0]))


def draw(rows):
    """Each row is a label and the lowest, mean and highest ratio."""
    bottom = ROW * (len(rows) + 1)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 30}" '
             f'height="{bottom + 40}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>']
    for tick in TICKS:
        x = position(tick)
        parts += [f'<path d="M{x} 6V{bottom}" stroke="{"black" if tick == 1 else "lightgray"}"/>',
                  f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">{tick:g}×</text>']
    parts.append(f'<text x="{LEFT}" y="{bottom + 32}">The peer\'s time over lockstep\'s: range and '
                 'geometric mean</text>')
    for number, (label, lowest, mean, highest) in enumerate(rows, 1):
        y = ROW * number
        color = "steelblue" if mean >= 1 else "firebrick"
        parts += [f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{escape(label)}</text>',
                  f'<path d="M{position(lowest)} {y}H{position(highest)}" stroke="{color}" stroke-width="2"/>',
                  f'<circle cx="{position(mean)}" cy="{y}" r="4" fill="{color}"/>']
    return "\n".join([*parts, "</svg>\n"])
