brython({ indexeddb: false });
__BRYTHON__.importPythonModule("kabe_web.main");
window.kabeBooted = true; // early.js looks for this
