// Compiles Python modules with Brython's own compiler: node precompile.cjs BRYTHON_JS
// Reads [[name, source, isPackage], ...] and prints one piece of JavaScript for each, as JSON.
// This leans on Brython's internals, which is why its version is pinned.
const fs = require("fs");

// Brython numbers its variables from a random start. From a fixed one, every machine gives the same
// output, so all replicas of a server agree on the file's hashed name.
Math.random = () => 0;
globalThis.self = globalThis;
globalThis.addEventListener = () => {};
// Every operation carries an index into a table of source positions. The table is dropped below, and one
// index for all compresses far better.
const POSITION_INDEX = /^function add_to_positions\(.*?\)\{/m;
// The numbering starts again for each module, so its code does not depend on which others were compiled.
const NUMBERING = /^function make_id\(\)/m;
const brython = { exports: {} };
const source = fs
  .readFileSync(process.argv[2], "utf8")
  .replace(POSITION_INDEX, "$&return 1;")
  .replace(NUMBERING, "$B.restartNumbering = () => { uuid = 1000 };\n$&");
new Function("module", "exports", "require", source).call(brython.exports, brython, brython.exports, require);
const $B = (globalThis.$B = brython.exports.__BRYTHON__);
$B.$options = $B.parse_options();

// Indentation, and lines that only point into the source, which is not shipped: a fifth of the download.
const BALLAST = /^ *(frame\.positions = \[[[\]\d,-]*\]\n|\$B\.set_lineno\(frame, \d+\);?\n)|^ +|\$B\.set_lineno\(frame, \d+\) && /gm;

// Brython names the variable of each scope for its whole dotted path, which is another tenth of the download.
function withShortScopeNames(code) {
  const numbers = new Map();
  return code.replace(/(?<![\w.'"])locals_kabe_\w+/g, (name) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `$L${numbers.get(name)}`;
  });
}

function compile([name, src, isPackage]) {
  const filename = `VFS.${name}${isPackage ? "/__init__" : ""}.py`;
  const scope = "locals_" + $B.scope_name(name);
  $B.url2name[filename] = name;
  $B.file_cache[filename] = src;
  $B.restartNumbering();
  const code = $B.py2js({ src, filename, imported: true }, name, name).to_js().replace(BALLAST, "");
  return (
    `__BRYTHON__.built["${name}"] = function () {\n${withShortScopeNames(`${code}\nreturn ${scope}`)}};\n` +
    `__BRYTHON__.precompiled["${name}"] = '${scope} = __BRYTHON__.built["${name}"]();';\n`
  );
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(compile)));
