brython({ indexeddb: false });
__BRYTHON__.importPythonModule("kabe_web.main");

// Brython leaves a frame on its stack after many an `await`, and an evening's play would end in a
// RecursionError. No Python is running when a timer fires, so whatever is on the stack then is stale.
setInterval(() => (__BRYTHON__.frame_obj = null), 1000);
