import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "mutacon"
# A part imports only from itself and from the levels after its own.
LEVELS = [
    {"__main__"},
    {"__init__", "cli"},
    {"analysis"},
    {"pipeline", "api"},
    {"rewrites", "challenge"},
    {"strategies"},
    {"english", "models"},
    {"core"},
    {"records"},
    {"errors"},
]
LEVEL = {part: level for level, parts in enumerate(LEVELS) for part in parts}
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def statements(node, at_run_time):
    """Those inside functions too. What only a type checker follows makes no circle."""
    yield node
    if not (at_run_time and isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from statements(child, at_run_time)


@cache
def tree(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


def imports(module, at_run_time=False):
    for node in statements(tree(module), at_run_time):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def part_of(module):
    return [*module.split("."), "__init__"][1]


def test_the_top_of_the_package_holds_only_the_layers():
    assert {part_of(module) for module in MODULES} <= LEVEL.keys()


def test_imports_point_down():
    others = [
        (module, name)
        for module in MODULES
        for name in imports(module)
        if name in MODULES
        and part_of(name) != part_of(module)
        and LEVEL[part_of(name)] <= LEVEL[part_of(module)]
    ]
    assert others == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: MODULES.keys() & imports(module, at_run_time=True) for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_only_models_import_torch():
    homes = {part_of(it) for it in MODULES for name in imports(it) if name.split(".")[0] == "torch"}
    assert homes == {"models"}
