"""Random conditions on the clock and the past, in many wordings, with bounds that are just off."""


class Memory:
    """The part of the grammar that gives `<<memory>>`: a condition at step t."""

    def memory(self):
        return self.pick(self.pick(KINDS))

    def then(self):
        """Something that is true at some steps T."""
        return self.happening("T")

    def other(self):
        return self.happening("S")

    def present(self):
        return self.happening("t")

    def looked_at(self):
        return self.happening(self.pick(LOOKS))

    def over_span(self):
        return self.happening(self.pick(SPANS))

    def distant(self):
        return self.happening("t-K")

    def following(self):
        return self.happening(self.pick(["T+1", "T+1", "T+2", "T-1", "S+1", "S+2"]))

    def near(self):
        return self.happening(self.pick(["T+1", "T+1", "T+2", "T-1", "T-2"]))

    def happening(self, time):
        atom = self.pick(
            [
                *["occurs(<<action>>,TIME)"] * 4,
                *["holds(<<variable>>,<<value>>,TIME)"] * 3,
                f"occurs({self.sample.pattern.replace('A', '_').replace('B', '_')},TIME)",
            ]
        )
        return atom.replace("TIME", time)

    def pattern(self):
        return self.sample.pattern

    def sign(self):
        return self.pick(["", "", "", "not ", "not ", "not not "])

    def few(self):
        return self.pick("1223")

    def step(self):
        return self.pick("012334455")

    def before(self):
        return self.pick(BEFORE)

    def bounded(self):
        return self.pick(BOUNDED)

    def element(self):
        return self.pick(ELEMENTS)

    def weighed(self):
        return self.pick(WEIGHED)

    def after(self):
        return self.pick(["S > T", "S > T", "S >= T", "T < S, S < t", "S = T+1..t", "S = T..t-1"])

    def reading(self):
        """Of a count `n/2` that another rule has derived."""
        return self.pick(READINGS)

    def none(self):
        return self.pick(["= 0", "< 1", "<= 0", "= 0", "<= 1", "> 0"])


TABLES = "#program base. shut(2..3;5). rest(<<action>>,2). limit(<<few>>). span(2,4)."
LOOKS = ["t-2", "t-2", "t-3", "t-4", "1", "2", "3", "_", "_", "t+1", "(t-2;t-3)"]
SPANS = ["1..t", "1..t-1", "0..t-2", "t-2..t", "t-3..t-1", "2..3"]
BEFORE = [
    *["T < t"] * 3,
    *["T <= t", "T != t", "t > T+1", "T < t-<<small>>", "not T >= t", "0 < T < t", "T = 1..t"],
    *["T < t, T >= t-<<few>>", "t-T <= <<few>>, T < t", "T > t-<<few>>", "T = t-3..t-<<few>>"],
    *[
        "T <<order>> <<step>>",
        "T\\2 = 0",
        "shut(T)",
        "T = t-2",
        "|T-t| <<order>> <<few>>",
        "t-T <<order>> <<small>>",
    ],
    *["T < t, limit(L), t-T <<order>> L"] * 2,
]
BOUNDED = [
    *["T = 1..t", "T = 0..t-1", "T = 2..t", "T = t-2..t", "T = t-3..t-1", "T = t-1..t+1"],
    *["T = 2..3", "shut(T)", "shut(T), T <= t", "T = 1..t, T >= t-2", "limit(T)"],
]
ELEMENTS = [
    *["T : <<then>>"] * 3,
    *["T : <<then>>, <<before>>"] * 3,
    "T : not <<then>>, <<bounded>>",
    "T : <<then>>; T : <<then>>",
    "T,a : <<then>>; T,b : <<then>>",
    "T : <<then>>, T > t-3; T : <<then>>, T < t, T > t-4",
    "T : <<then>>, T < t; T : <<then>>",
    "T+1 : <<then>>; T : <<then>>",
    "T : <<then>>; t : <<present>>",
    "T : <<then>>; 1 : <<present>>",
    "T : <<then>>, <<present>>",
    "T : <<then>>, <<sign>><<near>>",
    "T : <<then>>, <<other>>, S <<order>> T",
    "C : occurs(C,T), <<before>>",
    "C : occurs(C,_)",
    "C,T : occurs(C,T), C != <<action>>",
    "Y : holds(<<variable>>,Y,T), <<before>>",
    "K : <<sign>><<distant>>, K = 0..<<few>>",
    "T/2 : <<then>>",
    "f(C,T) : occurs(C,T), C != <<action>>",
]
WEIGHED = [
    "2,T : <<then>>; 1,T : <<then>>",
    "1,T : <<then>>; -1,T : <<then>>",
    "1,T : <<then>>, T < t; -1,T : <<then>>, T < t",
    "Y,T : holds(<<variable>>,Y,T), <<before>>",
    "Y-1,T : holds(<<variable>>,Y,T)",
    "Y : holds(<<variable>>,Y,T)",
    "T : <<then>>",
]
READINGS = [
    *["n(N,t), N <<order>> <<few>>"] * 2,
    "<<sign>>n(<<small>>,t)",
    "n(N,t), N > 0, N*N < 10",
    "n(N,t), n(M,t-1), N > M, M > 1",
    "n(N,t), limit(L), N <<order>> L",
    "n(N,t), N > 1, shut(N)",
    "#sum { N : n(N,t), N > 0 } = 4",
]
BRACES = [
    "{ <<looked_at>> }",
    "{ <<sign>><<looked_at>>; <<looked_at=>>; <<present>> }",
    "{ <<sign>><<over_span>> }",
    "{ <<sign>><<then>> : <<bounded>> }",
    "{ occurs(_,t-2); occurs(<<action>>,t-2); occurs(_,t-1) }",
    "{ holds(_,<<value>>,t-2) }",
]
KINDS = [
    [  # A look back.
        *["<<sign>><<looked_at>>"] * 3,
        "<<sign>><<over_span>>",
        "<<sign>><<distant>>, K = <<small>>..3",
        "<<sign>><<distant>>, limit(K)",
        "<<sign>><<distant>>, K > <<small>>, K < 4",
        "occurs(C,t), <<sign>>occurs(C,t-<<few>>)",
        "occurs(C,t), rest(C,K), <<sign>>occurs(C,t-K)",
        "<<sign>>holds(<<variable>>,0..1,t-2)",
        "holds(W,Y,t-2) : holds(W,Y,t)",
    ],
    [  # Has ever held, or has within a window.
        *["<<then>>, <<before>>"] * 3,
        "<<then>>",
        "occurs(C,t), occurs(C,T), <<before>>",
        "holds(<<variable>>,Y,T), holds(<<variable=>>,Y2,t), Y <<order>> Y2, <<before>>",
        "<<sign>><<then>>, <<bounded>>",
        "<<sign>><<then>> : <<bounded>>",
        "<<then>> : <<then>>",
        "<<then>>, <<sign>><<near>>",
        "<<then>>, <<sign>><<near>>, <<before>>",
    ],
    [  # Several earlier steps.
        *["<<then>>, <<other>>, S <<order>> T, <<before>>"] * 2,
        "<<then>>, <<other>>, <<following>>, S <<order>> T",
        "<<then>>, <<other>>, S < T, T < t, S >= t-<<step>>",
        "<<then>>, <<other>>, S < T, T-S <<order>> <<few>>",
        "occurs(C,T), occurs(C,S), S <<order>> T, S < t",
        "<<then>>, <<other>>, S != T, |S-T| <<order>> <<few>>",
        *["<<then>>, <<before>>, #count { S : <<other>>, <<after>> } <<none>>"] * 2,
        "<<then>>, #count { S : <<other>>, <<after>> } <<none>>",
        "occurs(C,T), not #count { S : occurs(D,S), D != C, <<after>> } >= 1",
        "<<then>>, <<sign>><<other>> : S = T+<<small>>..t",
        "<<then>>, #count { S : <<other>>, S <<order>> T } <<order>> <<small>>",
    ],
    [  # Counts and sums.
        *["<<sign>>#count { <<element>> } <<order>> <<small>>"] * 4,
        "<<small>> #count { <<element>> } <<few>>",
        *["#sum { <<weighed>> } <<order>> <<step>>"] * 2,
        "#sum+ { <<weighed>> } <<order>> <<step>>",
        "#max { <<weighed>> } <<order>> <<small>>",
        "#min { <<weighed>> } <<order>> <<small>>",
        "occurs(C,t), #count { T : occurs(C,T), <<before>> } <<order>> <<few>>",
        "limit(M), #count { <<element>> } <<order>> M",
        "N = #count { <<element>> }, N <<order>> <<small>>",
        "N = #count { <<element>> }, N\\<<few>> <<order>> 1",
        "N = #count { <<element>> }, N\\2 = 0, N > 1",
        "N = #count { <<element>> }, N = #count { <<element>> }",
        "N = #count { <<element>> }, M = #count { <<element>> }, N <<order>> M",
        *(f"{braces} <<order>> <<few>>" for braces in BRACES),
    ],
    [  # The step number.
        *["t <<order>> <<step>>"] * 3,
        *["t\\<<few>> <<order>> <<small>>", "t\\2 = 1", "t\\3 = 0"],
        "(t-<<step>>)\\3 <<order>> <<small>>",
        "t/2\\2 = 1",
        "2*t-1 <<order>> <<step>>",
        "t/2 <<order>> <<few>>",
        "4-t <<order>> t",
        "t = <<small>>..<<step>>",
        "t\\2 = 0, t\\3 <<order>> 1, t > <<small>>",
        "<<sign>>shut(t)",
        "<<sign>>shut(t+<<small>>-1)",
        "<<sign>>shut(t..t+1)",
        "<<sign>>shut(t\\4)",
        "limit(L), t <<order>> L",
        "limit(L), (t+1)\\L = 0",
        "limit(L), (t-L)\\3 = 1",
        "span(L,M), L <= t, t <<order>> M",
        "#count { L : shut(L), L <<order>> t } <<order>> <<few>>",
        "holds(<<variable>>,Y,t), Y <<order>> t",
        "t > 0",
        "occurs(<<pattern>>,t), t <<order>> 2*A",
        "occurs(<<pattern>>,t), t\\B = 0",
    ],
]
IN_STEPS = [
    *[":- <<trigger>>; <<memory>>."] * 4,
    ":- <<trigger>>; <<memory>>; <<memory>>.",
    "late(t) :- <<memory>>. :- <<sign>>late(t), <<trigger>>.",
    "late(t) :- <<memory>>. :- #count { T : late(T) } > <<few>>.",
    "n(N,t) :- N = #count { <<element>> }. :- <<trigger>>; <<reading>>.",
    "late(t+<<few>>) :- <<trigger>>. :- <<sign>>late(t), <<trigger>>.",
    "late(t) :- <<trigger>>. :- late(t-1), <<trigger>>. #program base. late(<<small>>;4).",
    "#program base. cost(<<step>>,toll,<<small>>..3).",
    *["instead(<<variable>>,<<value>>,t) :- <<memory>>."] * 2,
    *["cost(<<step>>,toll,t) :- <<trigger>>; <<memory>>."] * 2,
    *[":- query(t); <<memory>>."] * 2,
    "done(t) :- <<memory>>. :- query(t), not done(t).",
    "done(t) :- <<trigger>>. :- query(t), not done(_).",
]
