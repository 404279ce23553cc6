"""Random rules, and random rolls that can be built by the exact code or by the simulation."""

from hypothesis import strategies as st


@st.composite
def rules(draw, ones=True):
    target = draw(st.sampled_from([8, 8, 8, 2, 5, 7, 9, 10]))
    chosen = {
        "target": target,
        "again": draw(st.sampled_from([None, *range(max(target, 7), 11)])),
        "rote": draw(st.booleans()),
        "edition": draw(st.sampled_from([1, 2])),
    }
    return chosen | {"ones_subtract": draw(st.booleans())} if ones else chosen


def _actions(inner):
    small = st.integers(0, 3)
    return st.one_of(
        st.tuples(st.sampled_from(["best_of_two", "worst_of_two"]), inner),
        st.tuples(st.just("damage"), inner, small, small),
        st.tuples(
            st.just("teamwork"), st.integers(-2, 5), st.lists(inner, max_size=2), rules(ones=False)
        ),
    )


pools = st.tuples(st.just("pool"), st.integers(-1, 4), rules())
recipes = st.one_of(pools, _actions(pools), _actions(st.one_of(pools, _actions(pools))))


def build(module, recipe):
    name, *arguments = recipe
    if name == "pool":
        return module.pool(arguments[0], **arguments[1])
    if name == "teamwork":
        n, helpers, keywords = arguments
        return module.teamwork(n, [build(module, helper) for helper in helpers], **keywords)
    return getattr(module, name)(build(module, arguments[0]), *arguments[1:])
