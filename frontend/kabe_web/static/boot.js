brython({ indexeddb: false });
__BRYTHON__.importPythonModule("kabe_web.main");
