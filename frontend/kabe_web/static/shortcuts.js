// Brython takes its slow, general path for each loop over a list and each index into a tuple, which is
// most of what checking a board does. These shortcuts make a move a quarter faster. They cover only exact
// lists and tuples, which are arrays, and hand all else, errors included, back to Brython.
(($B) => {
  const { list, tuple } = $B.builtins;
  const { unpacker, $getitem, $setitem, $bool, make_js_iterator } = $B;
  const isPlain = (object) => Array.isArray(object) && (object.ob_type === list || object.ob_type === tuple);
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

  $B.make_js_iterator = (object, frame, line) =>
    isPlain(object) ? object.values() : make_js_iterator(object, frame, line);
  $B.unpacker = (object, count, starred, ...rest) =>
    !starred && isPlain(object) && object.length === count
      ? new Unpacked(object)
      : unpacker(object, count, starred, ...rest);
  $B.$getitem = (object, index, place) =>
    isPlain(object) && holds(object, index) ? object[index] : $getitem(object, index, place);
  $B.$setitem = (object, index, value, place) => {
    if (isPlain(object) && object.ob_type === list && holds(object, index)) object[index] = value;
    else $setitem(object, index, value, place);
  };
  $B.$bool = (object, type) => (isPlain(object) ? object.length > 0 : $bool(object, type));
})(__BRYTHON__);
