"""Run first, by the worker. Compiling is most of a launch, so what was compiled once is kept."""

import marshal
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

os.environ["TARRY_HOME"] = "/data"
sys.path.insert(0, "/app")
sys.dont_write_bytecode = True
COMPILED = {}  # by module: its file, its package's folders, and its code
TEMPLATES = {}


class Compiled:
    def find_spec(self, name, path=None, target=None):
        if name not in COMPILED:
            found = PathFinder.find_spec(name, path)
            if not (found and (found.origin or "").endswith(".py")):
                return found
            code = marshal.dumps(found.loader.get_code(name))
            COMPILED[name] = found.origin, found.submodule_search_locations, code
        origin, folders, _ = COMPILED[name]
        spec = ModuleSpec(name, self, origin=origin)
        spec.submodule_search_locations, spec.has_location = folders and list(folders), True
        return spec

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(marshal.loads(COMPILED[module.__name__][2]), vars(module))


def start(kept):
    if kept:
        modules, templates = marshal.loads(kept.to_bytes())
        COMPILED.update(modules), TEMPLATES.update(templates)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Compiled())
    from jinja2 import BytecodeCache
    from tarry.web.pages.rendering import templates
    from tarry.web.pocket.carrier import carry

    class Templates(BytecodeCache):
        def load_bytecode(self, bucket):
            bucket.bytecode_from_string(TEMPLATES.get(bucket.key, b""))

        def dump_bytecode(self, bucket):
            TEMPLATES[bucket.key] = bucket.bytecode_to_string()

    templates().bytecode_cache = Templates()
    return lambda address, kind, body: carry(address, kind, body.to_bytes())


def how_much():
    return len(COMPILED) + len(TEMPLATES)


def compiled():
    return marshal.dumps((COMPILED, TEMPLATES))
