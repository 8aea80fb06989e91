"""Random rule edits, from a grammar over clingo's constructs in all three program parts."""

from edits import memory

THEORY = "#theory notes { word {}; &note/0 : word, any }."


class Grammar(memory.Memory):
    def __init__(self, dice, sample):
        self.dice, self.sample, self.pick = dice, sample, dice.choice
        self.wildness = self.pick([0, 0, 0.1, 0.3])
        """How often it leaves the memoryless rules, on which the shortcuts have most to do."""
        self.part, self.bound = "base", []

    def edit(self):
        lines = []
        for _ in range(self.pick([1, 1, 2, 2, 3, 4])):
            self.part = self.pick(["base", "step", "step", "step", "check", "check"])
            tame, wild = (IN_BASE, WILD_BASE) if self.part == "base" else (IN_STEPS, WILD_STEPS)
            self.bound = []
            heading = "base" if self.part == "base" else f"{self.part}(t)"
            lines.append(
                f"#program {heading}.\n{self.fill(self.pick(wild if self.is_wild() else tame))}"
            )
        if self.dice.random() < 0.25:
            self.part = "check"
            lines.append(f"#program check(t).\n{self.fill(self.pick(ESTIMATES))}")
        text = "\n".join(lines)
        return f"{THEORY}\n{text}" if "&note" in text else text

    def edit_with_memory(self):
        lines = [self.fill(memory.TABLES)]
        for _ in range(self.pick([1, 1, 2, 2, 3])):
            self.part, self.wildness = self.pick(["step", "step", "check"]), 0
            rule = self.pick(self.pick([memory.IN_STEPS] * 5 + [IN_STEPS]))
            lines.append(f"#program {self.part}(t).\n{self.fill(rule)}")
        return "\n".join(lines)

    def is_wild(self):
        return self.dice.random() < self.wildness

    def fill(self, template):
        """`<<name>>` becomes what the method of that name gives; `<<name=>>` the same again."""
        head, *pieces = template.split("<<")
        latest = {}
        for piece in pieces:
            name, rest = piece.split(">>")
            if not name.endswith("="):
                latest[name] = self.fill(getattr(self, name)())
            head += latest[name.rstrip("=")] + rest
        return head

    def variable(self):
        return self.pick(self.sample.variables)

    def value(self):
        return self.pick(self.sample.values)

    def action(self):
        return self.pick([*self.sample.actions, self.sample.actions[0]])

    def small(self):
        return self.pick("0112233")

    def flag(self):
        return self.pick(["p", "p", "q", "-p"])

    def now(self):
        return self.pick(["t-1", "t+1", "1", "2"]) if self.is_wild() else "t"

    def time(self):
        if self.part == "base":
            return self.pick(["0", "0", "1", "2", "_"]) if self.is_wild() else "0"
        if self.is_wild():
            return self.pick(["t-2", "t-2", "t+1", "1", "2", "_", "t/2", "(t;t-1)"])
        return self.pick(["t", "t", "t", "t-1", "t-1", "t-1", "0"])

    def atom(self):
        return self.pick(ATOMS)

    def literal(self):
        if self.part != "base" and self.is_wild():
            return self.pick(WILD_LITERALS)
        return self.pick(LITERALS)

    def trigger(self):
        """A positive literal that is true now and then, and may bind variables."""
        pattern = self.sample.pattern
        triggers = ["occurs(<<action>>,t)"] * 4 + ["holds(<<variable>>,<<value>>,<<time>>)"] * 2
        return self.pick([*triggers, *(t.replace("PATTERN", pattern) for t in BINDING_TRIGGERS)])

    def body(self):
        first = "holds(<<variable>>,_,0)" if self.part == "base" else "<<trigger>>"
        return "; ".join([first, *["<<literal>>"] * self.pick([0, 1, 1, 2])])

    def order(self):
        return self.pick(["<", ">", "=", "!=", "<=", ">="])

    def truth(self):
        return self.pick(["", "", "[true]", "[free]", "[false]"])


ATOMS = [
    *["holds(<<variable>>,<<value>>,<<time>>)"] * 4,
    *["<<flag>>(<<time>>)"] * 3,
    "holds(_,<<value>>,<<time>>)",
    "holds((<<variable>>;<<variable>>),<<value>>,<<time>>)",
    "occurs(<<action>>,<<time>>)",
    "marked(<<variable>>,<<time>>)",
    "-holds(<<variable>>,<<value>>,<<time>>)",
    "option(<<small>>)",
    "goal(<<variable>>,<<value>>)",
]
LITERALS = [
    *["<<atom>>"] * 5,
    *["not <<atom>>"] * 3,
    "not not <<atom>>",
    "#count { W : holds(W,<<value>>,<<time>>) } <<order>> <<small>>",
    "#sum { Y,W : holds(W,Y,<<time>>), W != <<variable>> } <<order>> <<small>>",
    "#sum { 2,a : <<atom>>; -1,b : <<atom>>; 1,c : not <<atom>> } <<order>> 1",
    "#max { Y : holds(<<variable>>,Y,<<time>>); Y : holds(<<variable>>,Y,<<time>>) } <<order>>"
    " <<value>>",
    "#min { W : holds(W,<<value>>,<<time>>) } <<order>> <<variable>>",
    "<<small>> { holds(W,Y,<<time>>) : goal(W,Y) }",
    "holds(W,Y,<<time>>) : goal(W,Y), W <<order>> <<variable>>",
    "<<atom>> : <<atom>>",
]
WILD_LITERALS = [
    "t <<order>> <<small>>",
    "t\\2 = 1",
    "option(t)",
    "query(t-1)",
    "query(t+1)",
    "not query(t)",
    "query(t)",
    "#count { T : occurs(<<action>>,T) } <<order>> <<small>>",
    "#count { T : holds(<<variable>>,<<value>>,T), T < t } <<order>> <<small>>",
    "&note { a }",
    "open(t)",
    "not open(<<small>>)",
]
BINDING_TRIGGERS = [
    "occurs(PATTERN,t), A <<order>> B",
    "occurs(PATTERN,t), holds(A,<<value>>,t-1)",
    "occurs(C,t), occurs(C,t-1)",
    "occurs(PATTERN,t), occurs(D,t-1), D <<order>> PATTERN",
    "holds(V,X,t), not holds(V,X,t-1), X <<order>> <<value>>",
    "holds(V,X,t), not holds(V,X,t-1), V <<order>> <<variable>>",
    "holds(V,X,t), not holds(V,X,t-1), goal(V,X)",
    "holds(V,X,t), not holds(V,X,t-1), marked(V,<<time>>)",
    "holds(V,X,t), not holds(V,X,t-1), heavy((V;X))",
    "holds(<<variable>>,X,t), holds(<<variable>>,Z,t-1), X <<order>> Z",
    "holds(V,X,t), holds(U,X,t), V != U, X != <<value>>",
]
IN_BASE = [
    "option(<<small>>).",
    "{ option(1..2) }.",
    "1 { option(1); option(2) } 1. #program step(t). :- occurs(<<action>>,t), option(1)."
    " :- occurs(<<action>>,t), option(2).",
    "option(1) ; option(2) :- <<body>>.",
    "#external option(<<small>>). <<truth>>",
    "heavy(<<variable>>).",
    "heavy(<<value>>).",
    "<<flag>>(0) :- <<body>>.",
    "marked(<<variable>>,0).",
    "goal(<<variable>>,<<value>>).",
    "action(rest).",
    "adjacent(<<variable>>,<<variable>>).",
    "action(set). #program step(t). becomes(<<variable>>,<<value>>,t) :- occurs(set,t);"
    " <<literal>>.",
    "action(swap). side(<<variable>>,<<variable>>). #program step(t)."
    " becomes(V,X,t) :- occurs(swap,t), side(V,U), holds(U,X,t-1)."
    " becomes(U,X,t) :- occurs(swap,t), side(V,U), holds(V,X,t-1).",
    "action(copy). #program step(t). becomes(<<variable>>,X,t) :- occurs(copy,t),"
    " holds(<<variable>>,X,t-1).",
    "action(shake). #program step(t)."
    " 1 { becomes(<<variable>>,<<value>>,t); becomes(<<variable=>>,<<value>>,t) } 1 :-"
    " occurs(shake,t).",
    "init(uses,0). #program step(t). becomes(uses,N+1,t) :- occurs(<<action>>,t),"
    " holds(uses,N,t-1)."
    " :- holds(uses,<<small>>+1,t).",
    "init(moves,0). #program step(t). becomes(moves,N+1,t) :- holds(moves,N,t-1)."
    " :- occurs(<<action>>,t), holds(moves,<<small>>,t).",
    "#const star = <<variable>>. [override] #program step(t). :- holds(star,<<value>>,t).",
    "#show holds/3. #show t : option(1).",
    "#heuristic option(1). [1,true] #project option/1.",
    "#minimize { 1@2000000,X : option(X); 2 : option(1) }.",
    "#const level = 1. [override]",
]
WILD_BASE = [
    "<<flag>>(<<small>>).",
    "{ <<flag>>(0..2) }.",
    "-holds(<<variable>>,<<value>>,<<small>>).",
    "-occurs(<<action>>,<<small>>).",
    "holds(<<variable>>,<<value>>,<<small>>).",
    "occurs(<<action>>,<<small>>).",
    "cost(<<small>>,toll,<<small>>..3).",
    "query(<<small>>).",
    "#external open(1..9). <<truth>> #program step(t). open(t) :- <<body>>.",
    "#external open(2). :- not open(2). #program step(t). open(t) :- <<body>>.",
    "#external open(1..9). paid :- open(T). #program step(t). open(t) :- occurs(<<action>>,t)."
    " :- occurs(<<action>>,t), not paid.",
    "#external p(<<small>>). <<truth>>",
    "option(1) :- <<flag>>(0).",
    ":- <<body>>.",
    "#edge (1,2) : option(1).",
    "#const late = t-2. [override] #program step(t). :- occurs(<<action>>,t), late > 0.",
    "_hole(1). _first(3). _from(0).",
]
IN_STEPS = [
    *[":- <<body>>."] * 6,
    *["<<flag>>(<<now>>) :- <<body>>."] * 2,
    "<<flag>>(<<now>>) :- <<body>>. :- <<flag=>>(<<time>>), <<trigger>>.",
    "q(t) :- <<body>>. q(t) :- q(t-1). #program check(t). :- query(t), not q(t).",
    "not <<atom>> :- <<body>>.",
    "marked(V,t) :- holds(V,<<value>>,<<time>>); <<literal>>.",
    "marked(<<variable>>,t) :- <<body>>. marked(V,t) :- marked(U,t), holds(U,X,t), holds(V,X,t-1)."
    " :- marked(<<variable>>,t), <<trigger>>.",
    "p(t) :- q(t). q(t) :- p(t). p(t) :- <<body>>. :- q(t), <<trigger>>.",
    "p(t) :- #count { 1 : p(t); 2 : <<atom>>; 3 : <<atom>> } >= 2. :- p(t), <<trigger>>.",
    "p(t) :- not q(t). q(t) :- not p(t). :- p(t), <<trigger>>.",
    "p(t) :- not p(t); <<body>>.",
    "{ <<flag>>(<<now>>) } :- <<body>>.",
    "p(t) ; q(t) :- <<body>>.",
    "1 #sum { 1,a : p(t); 2,b : q(t) } 2 :- <<body>>.",
    "{ occurs(<<action>>,t) } 0 :- <<body>>.",
    "occurs(<<action>>,t) :- holds(<<variable>>,<<value>>,t-1), occurs(_,t-1).",
    "-holds(<<variable>>,<<value>>,<<now>>).",
    "-holds(<<variable>>,<<value>>,<<now>>) :- <<body>>.",
    "-occurs(<<action>>,<<now>>) :- holds(<<variable>>,<<value>>,t-1).",
    "instead(<<variable>>,<<value>>,t) :- occurs(<<action>>,t).",
    "instead(<<variable>>,<<value>>,t) :- occurs(<<action>>,t), query(t).",
    "becomes(extra,<<small>>,t) :- occurs(<<action>>,t).",
    *["cost(<<small>>,<<small>>,<<now>>) :- <<body>>."] * 3,
    "cost(2,V,t) :- holds(V,X,t), not holds(V,X,t-1), X != <<value>>.",
    "cost(3,last,t) :- query(t), <<trigger>>.",
    *[":- query(t); <<literal>>."] * 2,
    ":- query(t), not occurs(<<action>>,t), not occurs(<<action>>,t).",
    ":- not query(t), <<trigger>>.",
    ":~ <<trigger>>. [5@2000000,t]",
]
WILD_STEPS = [
    "#edge (<<small>>,<<small>>) : <<trigger>>. #edge (<<small>>,<<small>>) : <<trigger>>.",
    "#edge (X,Z) : holds(<<variable>>,X,t-1), holds(<<variable=>>,Z,t), X != Z.",
    "#external open(t+1). <<truth>> open(t) :- <<trigger>>. open(t) :- open(t+1). :- t < 2, not"
    " open(t).",
    "#external <<flag>>(t). <<truth>>",
    "#external open(t+1). open(t) :- open(t+1). open(t) :- open(t-1). :- t = 1, not open(t).",
    "#edge (1,2;2,<<small>>) : <<trigger>>.",
    "#external open(t) : <<trigger>>. [true] :- open(t), <<trigger>>.",
    "&note { a } :- <<body>>.",
    "#external query(t+1). :- <<trigger>>, not query(t+1).",
    "query(at(t)) :- <<body>>.",
    "seen :- t = <<small>>, <<trigger>>. :- seen, <<trigger>>.",
    "p(S) :- S = t, <<trigger>>. :- p(t-1), <<trigger>>.",
    "cost(t,clock,t) :- <<trigger>>.",
    "cost(0,refund,t-1) :- <<trigger>>.",
    ":- query(t), t < 2+<<small>>.",
    "instead(<<variable>>,<<value>>,t) :- t = <<small>>.",
    "_extra(9,t). _differs(t) :- <<trigger>>.",
]
ESTIMATES = [
    "estimate(1,unfinished,t) :- goal(V,X), not holds(V,X,t).",
    "estimate(1,V,t) :- goal(V,X), not holds(V,X,t), X != blank.",
    "estimate(<<small>>,V,t) :- goal(V,X), not holds(V,X,t).",
    "estimate(X,V,t) :- holds(V,X,t).",
    "estimate(<<small>>,a,t) :- not holds(<<variable>>,<<value>>,t).",
    "estimate(<<small>>-1,<<small>>,t) :- <<body>>. estimate(4,b,t) :- <<literal>>.",
    "estimate(9,a,<<now>>).",
    "estimate(9,t,2) :- not holds(<<variable>>,<<value>>,t).",
    "estimate(1,P,t) :- shows(P,t). estimate(9,a,t) :- not holds(<<variable>>,<<value>>,t). "
    "#program step(t). #defined pass/1. away(t) :- init(V,X), not holds(V,X,t). "
    "1 { shows(P,t) : pass(P) } 1 :- not away(t).",
]
