"""An attribute table as one function in another language."""

from string import Template

_ABOUT = "The lowest face of a d$die that succeeds. Attributes are clamped to $low to $high."

# Each computes (offset + (antagonist - protagonist) * slope) / divisor, rounded down. The top is
# positive and below 2**53, so 64-bit division and old Lua's doubles both give it exactly.
TEMPLATES = {
    "c": f"""/* {_ABOUT} */
int roll_needed(int protagonist, int antagonist)
{{
    long long p = protagonist < $low ? $low : protagonist > $high ? $high : protagonist;
    long long a = antagonist < $low ? $low : antagonist > $high ? $high : antagonist;
    return (int)((${{offset}}LL + (a - p) * $slope) / $divisor);
}}
""",
    "python": f'''def roll_needed(protagonist, antagonist):
    """{_ABOUT}"""
    p = min(max(protagonist, $low), $high)
    a = min(max(antagonist, $low), $high)
    return ($offset + (int(a) - int(p)) * $slope) // $divisor
''',
    "lua": f"""-- {_ABOUT}
function roll_needed(protagonist, antagonist)
    local p = math.min(math.max(protagonist, $low), $high)
    local a = math.min(math.max(antagonist, $low), $high)
    local top = $offset + (a - p) * $slope
    return math.floor((top - top % $divisor) / $divisor)
end
""",
}


def source(language: str, **numbers: int) -> str:
    return Template(TEMPLATES[language]).substitute(numbers)
