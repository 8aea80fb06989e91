"""One small random game, written in one of many styles.

A walker goes from place to place, and flips lamps. A gate lets it pass only while a lamp is lit.
The rules are drafted without times: `at(P@before)` gets its time from the style.
"""

import re

CHOICES = {
    "one": ["1 { go(P@move) : place(P); flip(L@move) : lamp(L) } 1 :- STEP."],
    "idle": ["{ go(P@move) : place(P); flip(L@move) : lamp(L) } 1 :- STEP."],
    "several": ["{ go(P@move) : place(P) } 1 :- STEP.", "{ flip(L@move) } :- lamp(L), STEP."],
    "until done": [
        "{ go(P@move) : place(P); flip(L@move) : lamp(L) } = 1 :- not there(@before), STEP.",
        "there(@state) :- at(P@state), target(P).",
    ],
    "offered": [
        "1 { go(Q@move) : at(P@before), road(P,Q); flip(L@move) : lamp(L) } 1 :- STEP.",
    ],
    "closed world": [
        "{ go(P@move) : place(P); flip(L@move) : lamp(L) } 1 :- STEP.",
        "-go(P@unmoved) :- at(P@state).",
        "-flip(L@unmoved) :- lamp(L), not flip(L@unmoved), STATE.",
    ],
    "negation": [
        "go(P@move) :- place(P), not shun(P@move), STEP.",
        "shun(P@move) :- place(P), not go(P@move), STEP.",
        "flip(L@move) :- lamp(L), not -flip(L@move), STEP.",
        "-flip(L@move) :- lamp(L), not flip(L@move), STEP.",
        ":- go(P@move), go(Q@move), P != Q.",
    ],
    "disjunction": [
        "go(P@move) | -go(P@move) :- place(P), STEP.",
        "flip(L@move) | leave(L@move) :- lamp(L), STEP.",
        ":- 2 { go(P@move); flip(L@move) }, STEP.",
    ],
}
ROADS = {
    "one road": [":- go(Q@move), at(P@before), not road(P,Q)."],
    "possible": [
        "may(Q@state) :- at(P@state), road(P,Q).",
        ":- go(Q@move), not may(Q@before).",
    ],
    "positive cycle": [
        "near(Q@state) :- at(P@state), road(P,Q).",
        "near(Q@state) :- near(P@state), tunnel(P,Q), lit(1@state).",
        ":- go(Q@move), not near(Q@before).",
    ],
}
WALKING = {
    "default": ["at(P@after) :- at(P@before), not go(_@move), STEP."],
    "helper": [
        "moved(@move) :- go(P@move).",
        "at(P@after) :- at(P@before), not moved(@move), STEP.",
    ],
    "classical": [
        "-at(Q@state) :- at(P@state), place(Q), P != Q.",
        "at(P@after) :- at(P@before), not -at(P@after), STEP.",
    ],
    "choice": [
        "{ at(P@after) } :- at(P@before), STEP.",
        ":- not 1 { at(P@state) } 1, STATE.",
    ],
}
LAMPS = {
    "default": [
        "lit(L@after) :- flip(L@move), not lit(L@before).",
        "lit(L@after) :- lit(L@before), not flip(L@move), STEP.",
    ],
    "classical": [
        "-lit(L@start) :- lamp(L), not lit(L@start).",
        "lit(L@after) :- flip(L@move), -lit(L@before).",
        "-lit(L@after) :- flip(L@move), lit(L@before).",
        "lit(L@after) :- lit(L@before), not -lit(L@after), STEP.",
        "-lit(L@after) :- -lit(L@before), not lit(L@after), STEP.",
    ],
}
ALWAYS = [
    "at(P@start) :- home(P).",
    "at(P@after) :- go(P@move).",
    ":- go(P@move), gate(P,L), not lit(L@before).",
    ":- flip(L@move), switch(L,P), not at(P@before).",
]
MEMORYLESS = [
    [":- at(2@state), lit(1@state)."],
    [":- at(3@state), not lit(2@state), STATE."],
    [":- at(P@before), at(P@after), lit(2@after)."],
    ["{ lit(2@start) }."],
    ["lit(1@start)."],
    [":- lit(1@start), go(2@move)."],
    [":- #count { L : lit(L@state) } > 1, STATE."],
    ["dark(@state) :- not lit(_@state), STATE.", ":- dark(@before), go(3@move)."],
]
WITH_MEMORY = [
    [":- go(P@move), go(Q@earlier), P > Q."],
    [":- flip(L@move), flip(L@earlier)."],
    ["busy(@move) :- go(_@move).", "busy(@move) :- flip(_@move).", ":- not busy(@move), STEP."],
    [
        "seen(P@state) :- at(P@state).",
        "seen(P@after) :- seen(P@before), STEP.",
        ":- go(P@move), seen(P@before).",
    ],
    ["{ slip(@move) } :- go(_@move).", "lit(1@after) :- slip(@move), not flip(1@move)."],
    [":- lit(1@end), END."],
    [":- flip(_@end), END."],
]
FIXED_ONLY = [
    [":- go(2@1)."],
    [":- not lit(1@2)."],
    [":- at(2@T), T < 3."],
    [":- go(P@T), P = 3, T > 2."],
    [":- go(_@T), T \\ 2 = 0."],
    ["shut(3,1..2).", ":- go(P@T), shut(P,T)."],
    [":- go(P@T), go(P@U), T < U."],
    [":- at(P@T), at(P@U), T != U, P > 1."],
    [":- #count { T : flip(_@T) } > 1."],
    [":- 3 { go(P@T) }."],
    ["been(P) :- at(P@T).", ":- not been(2)."],
    ["been(P) :- at(P@_).", ":- been(3), been(2)."],
    [":- flip(1@T), T > LAST-2."],
    [":- go(2@T), not go(3@T+1)."],
    [":- go(2@T), not lit(1@T+2), time(T+2)."],
    ["used(@T) :- flip(_@U), time(T), U < T.", ":- used(@T), go(2@T)."],
    [":- at(2@T), not lit(1@U) : time(U), U <= T."],
    [":- not at(2@LAST-1)."],
    ["{ rest(@T) : time(T) } 1.", ":- go(2@T), not rest(@T)."],
]
GOALS = {
    "at the end": [":- target(P), not at(P@end), END."],
    "nowhere else": [":- at(P@end), not target(P), END."],
    "named": ["won(@state) :- at(P@state) : target(P); STATE.", ":- not won(@end), END."],
    "missed": ["missed(@state) :- target(P), not at(P@state), STATE.", ":- missed(@end), END."],
    "latched": [
        "won(@state) :- at(P@state), target(P).",
        "won(@after) :- won(@before), STEP.",
        ":- not won(@end), END.",
    ],
}
FIXED_GOALS = {
    "at any time": ["won :- at(P@T), target(P).", ":- not won."],
    "at some time": ["won(@T) :- at(P@T), target(P).", ":- not won(@_)."],
    "timeless": ["won :- at(P@end), target(P), END.", ":- not won."],
    "counted": [":- #count { T : at(P@T), target(P) } = 0."],
    "failure": ["lost :- target(P), not at(P@end), END.", ":- lost."],
}
SHOWS = {
    "actions": ["#show go/2. #show flip/2."],
    "terms": ["#show.", "#show walk(P@move) : go(P@move).", "#show press(L@move) : flip(L@move)."],
    "states": ["#show at/2. #show lit/2."],
    "both": ["#show go/2. #show flip/2. #show at/2."],
    "all": [],
}
COSTS = [
    ["#minimize { P,@@move : go(P@move) }.", "#minimize { 1,L,@@move : flip(L@move) }."],
    [":~ go(P@move). [P,go,@@move]", ":~ flip(L@move). [2,L,@@move]"],
    [":~ go(P@move). [1,@@move]", ":~ flip(L@move). [1,@@move]"],
    [":~ at(P@state). [P,@@state]"],
]


def plus(base, offset):
    return f"{base}{offset:+}" if offset else base


class Writing:
    """`text(horizon)` is the program. Only a fixed one has its horizon in the text."""

    def __init__(self, dice, has_costs):
        self.dice, pick = dice, dice.choice
        self.frame = pick(["constant"] * 3 + ["fact", "list", "countdown", "steps", "steps"])
        self.is_fixed = self.frame != "steps"
        self.is_time_first, self.start = dice.random() < 0.3, pick([0, 0, 1])
        self.move = pick([0, 1])
        """The time of a move, less that of the state before it."""
        self.end = pick([0, 0, 0, 1]) if self.frame in ("constant", "fact") else 0
        """The last time, less the horizon."""
        self.is_loose = self.is_fixed and dice.random() < 0.15
        """Whether the rules of a move also apply at the last time."""
        self.shows = pick(["actions"] * 4 + list(SHOWS))
        self.goal = pick([*GOALS, *(FIXED_GOALS if self.is_fixed else ())])
        extras = pick([[], [], MEMORYLESS, MEMORYLESS, WITH_MEMORY, FIXED_ONLY * self.is_fixed])
        self.has_memory = extras in (WITH_MEMORY, FIXED_ONLY)
        drafts = [
            *ALWAYS,
            *(rule for kind in (CHOICES, ROADS, WALKING, LAMPS) for rule in pick([*kind.values()])),
            *(
                rule
                for each in dice.sample(extras, min(len(extras), pick([1, 2])))
                for rule in each
            ),
            *(pick(COSTS) if has_costs else ()),
            *SHOWS[self.shows],
        ]
        self._helpers = {}
        write = self._fixed if self.is_fixed else self._incremental
        self._rules = "\n".join(map(write, drafts))
        self._goal = "\n".join(map(write, (GOALS | FIXED_GOALS)[self.goal]))
        self._facts = self._board()

    def text(self, horizon=5, target=None, has_goal=True):
        lines = [self._facts, f"target({target or self._target})."]
        lines += [self._frame(horizon), *self._helpers.values()] if self.is_fixed else []
        return "\n".join([*lines, self._rules, self._goal if has_goal else ""]) + "\n"

    def _board(self):
        dice, size = self.dice, self.dice.randint(3, 5)
        places = range(1, size + 1)
        roads = {(place, place + 1) for place in places[:-1] if dice.random() < 0.93}
        roads |= {tuple(dice.sample(places, 2)) for _ in range(dice.randint(1, 3))}
        gate, far = dice.randint(2, size), dice.random() < 0.2
        self._target = size if dice.random() < 0.9 or self.start else 1
        return " ".join(
            [
                f"place(1..{size}). lamp(1;2). home(1).",
                *(f"road({a},{b})." for a, b in sorted(roads)),
                "tunnel(2,3). tunnel(3,2).",
                f"gate({gate},{dice.randint(1, 2)}).",
                *(f"switch({lamp},{dice.randint(1, gate - 1 + far)})." for lamp in (1, 2)),
            ]
        )

    def _frame(self, horizon):
        times = f"{self.start}..{plus('N', self.end)}"
        return {
            "constant": f"#const n={horizon}. time({times.replace('N', 'n')}).",
            "fact": f"steps({horizon}). time({times}) :- steps(N).",
            "list": " ".join(f"time({time})." for time in range(self.start, horizon + 1)),
            "countdown": f"steps({horizon}). time(N) :- steps(N), N >= {self.start}. "
            f"time(T-1) :- time(T), T > {self.start}.",
        }[self.frame]

    def _with_times(self, draft, times):
        def atom(found):
            others, time = found[1], times.get(found[2], found[2])
            arguments = [time, others] if self.is_time_first else [others, time]
            return f"({','.join(filter(None, arguments))})"

        draft = re.sub(r"@@(\w+)", lambda found: times[found[1]], draft)
        return re.sub(r"\((\w*)@([\w+-]+)\)", atom, draft)

    def _step_times(self, before):
        """`before` gives the time that is so far from the state before the move."""
        offsets = {"before": 0, "after": 1, "move": self.move, "earlier": self.move - 1}
        return {name: before(offset) for name, offset in offsets.items()}

    def _incremental(self, draft):
        if "@unmoved" in draft:
            draft = draft.replace("@unmoved", "@move").replace("@state", "@before")
        times = self._step_times(lambda offset: plus("t", offset + self.start - 1))
        times |= {"start": str(self.start), "state": times["after"], "end": times["after"]}
        draft = draft.replace("END", "query(t)")
        draft = re.sub(r"( :-|,|;) (STEP|STATE)", "", draft)
        rule = self._with_times(draft, times)
        if "query" in draft:
            return f"#program check(t). {rule}"
        if "@state" in draft:
            at_start = self._with_times(draft, times | {"state": str(self.start)})
            return f"#program base. {at_start} #program step(t). {rule}"
        is_step = re.search("@(before|after|move)", draft)
        return f"#program {'step(t)' if is_step else 'base'}. {rule}"

    def _fixed(self, draft):
        pick, own = self.dice.choice, self.dice.choice([0, 1])
        if not ("STEP" in draft or self.dice.random() < 0.2):
            own = self.move
        times = self._step_times(lambda offset: plus("T", offset - own))
        last, bound = {
            "constant": (plus("n", self.end), ""),
            "list": ("N", ", time(N), not time(N+1)"),
        }.get(self.frame, (plus("N", self.end), ", steps(N)"))
        if "END" in draft:
            times["end"], condition = pick(
                [
                    (last, bound),
                    ("T", ", last(T)"),
                    ("T", ", time(T), not time(T+1)"),
                    ("T", f", time(T), T = {last}{bound}"),
                ]
            )
            draft = draft.replace(", END", condition)
        if "LAST" in draft:
            draft = draft.replace("LAST", last)[:-1] + f"{bound}."
        if "STEP" in draft:
            is_anchored = bool(re.search(r":- -?\w+\(\w@before", draft))
            draft = draft.replace("STEP", self._guard(times, own, last, bound, is_anchored))
        if "@before" in draft and "@after" in draft and own and self.dice.random() < 0.2:
            times["before"], draft = "S", draft[:-1] + ", S = T-1."
        times |= {"start": str(self.start), "state": "T", "unmoved": plus("T", self.move)}
        if "last(" in draft and "last" not in self._helpers:
            self._helpers["last"] = pick(
                ["last(T) :- time(T), not time(T+1).", f"last({last}) :- #true{bound}."]
            )
        return self._with_times(draft.replace("STATE", "time(T)"), times)

    def _guard(self, times, own, last, bound, is_anchored):
        """Says that a move leads from `before` to `after`. An anchored rule has a state's time."""
        before, after = times["before"], times["after"]
        if self.is_loose:
            return f"time({before})"
        guards = [
            f"time({before}), {before} < {last}{bound}",
            f"time({before}), {before} != {last}{bound}",
            f"time({before}), time({after})",
            f"time({before}), not last({before})",
            f"time({after}), {after} > {self.start}",
            f"T = {self.start + own}..{plus(last, own - 1)}{bound}",
            f"step({times['move']})",
            f"next({before},{after})",
        ]
        if is_anchored:
            guards += [f"not last({before})", f"{before} < {last}{bound}"]
        guard = self.dice.choice(guards)
        if guard.startswith("step("):
            moves = f"step({plus('T', self.move)}) :- time(T), time(T+1)."
            self._helpers["step"] = moves
        if guard.startswith("next("):
            self._helpers["next"] = "next(T,U) :- time(T), time(U), U = T+1."
        return guard
