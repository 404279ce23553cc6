"""An attribute table as one function in another language."""

import keyword
import re
from string import Template

_ABOUT = "The lowest face of a d$die that succeeds. Attributes are clamped to $ranges."
# Below this, 64-bit integers and old Lua's doubles are both exact.
LARGEST = 2**53

# Each drops any fraction from an attribute, as C does, and then divides a positive whole number.
TEMPLATES = {
    "c": f"""/* C99. {_ABOUT} */
int $name(int protagonist, int antagonist)
{{
    long long p = protagonist < $low ? $low : protagonist > $high ? $high : protagonist;
    long long a = antagonist < $left ? $left : antagonist > $right ? $right : antagonist;
    return (int)((${{offset}}LL + a * $across - p * $down) / $divisor);
}}
""",
    "python": f'''def $name(protagonist, antagonist):
    """{_ABOUT}"""
    p = int(min(max(protagonist, $low), $high))
    a = int(min(max(antagonist, $left), $right))
    return ($offset + a * $across - p * $down) // $divisor
''',
    "lua": f"""-- {_ABOUT}
function $name(protagonist, antagonist)
    local p = math.modf(math.min(math.max(protagonist, $low), $high))
    local a = math.modf(math.min(math.max(antagonist, $left), $right))
    local top = $offset + a * $across - p * $down
    return math.floor((top - top % $divisor) / $divisor)
end
""",
}

# Each language's keywords, and the names that its function relies on.
RESERVED = {
    "c": "auto break case char const continue default do double else enum extern float for goto "
    "if inline int long main register restrict return short signed sizeof static struct switch "
    "typedef union unsigned void volatile while _Bool _Complex _Imaginary",
    "python": " ".join([*keyword.kwlist, "int", "min", "max"]),
    "lua": "and break do else elseif end false for function goto if in local math nil not or "
    "repeat return then true until while",
}


def source(language: str, name: object, **numbers: int) -> str:
    if not isinstance(name, str) or not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name):
        raise ValueError(
            f"name must be letters, digits and _, with no digit first, such as 'roll_vs_level', "
            f"not {name!r:.40}"
        )
    if name in RESERVED[language].split():
        raise ValueError(f"{name!r} has a meaning of its own in {language}: choose another name")
    ranges = dict.fromkeys(
        Template(t).substitute(numbers) for t in ("$low to $high", "$left to $right")
    )
    return Template(TEMPLATES[language]).substitute(numbers, name=name, ranges=" and ".join(ranges))
