// Changes to Brython. They lean on its internals, which is why its version is pinned.

// Brython keeps the running function's variables in one global, `frame_obj`. It sets that when an awaited
// promise settles, but the coroutine resumes a few microtasks later. So when two promises settle in one task,
// as they often do in Safari, one coroutine resumes with the other's variables. Every `await` goes through
// `$B.promise`, which here gives each promise a task of its own.
(($B) => {
  const { promise } = $B;
  // A message makes a task at once, whereas a timer waits a second or more in a hidden tab.
  const channel = new MessageChannel();
  const waiting = [];
  channel.port1.onmessage = () => waiting.shift()();
  const inOwnTask = (settle) => (outcome) => {
    waiting.push(() => settle(outcome));
    channel.port2.postMessage(null);
  };

  // One coroutine still returns to another with no task between, so its result cannot go stale on the way.
  $B.promise = (awaited) =>
    awaited instanceof Promise
      ? promise(new Promise((resolve, reject) => awaited.then(inOwnTask(resolve), inOwnTask(reject))))
      : promise(awaited);
})(__BRYTHON__);

// Brython also leaves a frame on its stack after many an `await`, and an evening's play would end in a
// RecursionError. No Python is running when a timer fires, so whatever is on the stack then is stale.
setInterval(() => (__BRYTHON__.frame_obj = null), 1000);

// Brython takes its slow, general path for the commonest things that checking a board does: loops, indexes,
// attributes and small sums. Each patch here covers one plain case, and hands all else, errors included,
// back to Brython.
(($B) => {
  const { enumerate, list, object, str, tuple } = $B.builtins;
  const { $bool, $getattr_pep657, $getitem, $setattr1 } = $B;
  const { make_js_iterator, rich_comp, rich_op, unpacker } = $B;
  const { $factory: toText } = str;
  const { isInteger, isSafeInteger } = Number;

  // Exact lists and tuples are arrays.
  const isList = (value) => Array.isArray(value) && value.ob_type === list;
  const isPlain = (value) => Array.isArray(value) && (value.ob_type === list || value.ob_type === tuple);
  const holds = (array, index) => typeof index === "number" && index >= 0 && index < array.length;

  class Unpacked {
    constructor(items) {
      this.items = items.slice();
      this.next = 0;
    }
    read_one() {
      return this.items[this.next++];
    }
  }

  // Brython starts a generator for each item of these, and throws at their end. One generator will do. It is
  // wrapped because a `break` would close it, and with it an iterator that Python may go on with.
  const RUN_ON = new Set([enumerate, $B.dict_items, $B.dict_values]);
  class Items {
    constructor(iterator) {
      this.items = iterator.ob_type.tp_iternext(iterator);
    }
    [Symbol.iterator]() {
      return this;
    }
    next() {
      return this.items.next();
    }
  }

  $B.make_js_iterator = (value, frame, line) => {
    if (isPlain(value)) return value.values();
    return value && RUN_ON.has(value.ob_type) ? new Items($B.$iter(value)) : make_js_iterator(value, frame, line);
  };
  $B.unpacker = (value, count, starred, ...rest) =>
    !starred && isPlain(value) && value.length === count
      ? new Unpacked(value)
      : unpacker(value, count, starred, ...rest);
  $B.$getitem = (value, index, place) =>
    isPlain(value) && holds(value, index) ? value[index] : $getitem(value, index, place);
  $B.$bool = (value, type) => {
    if (typeof value === "boolean") return value;
    return isPlain(value) ? value.length > 0 : $bool(value, type);
  };

  // An instance's own attribute. Only by writing to `__dict__` could one be hidden by a property.
  $B.$getattr_pep657 = (value, name, place) => {
    const own = value?.[$B.DICT];
    return own && value.ob_type?.$getattribute === object.tp_getattro && Object.hasOwn(own, name)
      ? own[name]
      : $getattr_pep657(value, name, place);
  };

  // Before it sets a property of an element, Brython lists all those of each prototype, to warn of misuse.
  const COMMON = { hidden: "boolean", href: "string", innerHTML: "string", textContent: "string" };
  $B.$setattr1 = (value, name, item, place) => {
    if (COMMON[name] === typeof item && value instanceof HTMLElement) value[name] = item;
    else $setattr1(value, name, item, place);
  };

  // An int is a number while it is exact as one. Floats and larger ints are other types.
  const sameInts = (a, b) => a.length === b.length && a.every((item, at) => isInteger(item) && item === b[at]);
  $B.rich_comp = (operator, a, b) => {
    if (typeof a === "number" && typeof b === "number") {
      if (operator === "__eq__") return a === b;
      if (operator === "__ne__") return a !== b;
      if (operator === "__lt__") return a < b;
    } else if (isList(a) && isList(b) && sameInts(a, b)) {
      if (operator === "__eq__") return true;
      if (operator === "__ne__") return false;
    }
    return rich_comp(operator, a, b);
  };
  $B.rich_op = (operator, a, b, place) => {
    if (isSafeInteger(a) && isSafeInteger(b) && a >= 0 && b > 0) {
      if (operator === "__mod__") return a % b;
      if (operator === "__floordiv__") return (a - (a % b)) / b;
    }
    return rich_op(operator, a, b, place);
  };
  str.$factory = (...args) =>
    args.length === 1 && (typeof args[0] === "string" || isSafeInteger(args[0])) ? `${args[0]}` : toText(...args);
})(__BRYTHON__);
