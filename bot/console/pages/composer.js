// Where a message is written and files are attached.
import { fill, h, icon, iconButton } from "./dom.js";
import { t } from "./words.js";

/** `send` is given the words, the files and the thread. If it throws, they stay here. */
export function composer(send) {
  let files = [];
  let thread = null;
  let sending = false;
  const extras = h("div.extras");
  const field = h("textarea", { rows: 1, enterkeyhint: "send", oninput: fit, onkeydown, onpaste });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => attach(picker.files) });
  const go = h("button.primary.square", { "aria-label": t("send"), title: t("send") }, icon("send"));
  const box = h(
    "div.box",
    iconButton("attach", t("attach"), () => picker.click()),
    field,
    go,
    picker,
  );
  const form = h("form.composer", { onsubmit }, extras, box);

  function fit() {
    field.style.height = "";
    if (field.value) field.style.height = `${field.scrollHeight}px`;
  }

  function change(newFiles, newThread) {
    [files, thread] = [newFiles, newThread];
    const chip = (sign, name, remove) =>
      h("span.file", icon(sign), h("span", name), iconButton("failed", t("remove", { name }), remove));
    fill(
      extras,
      thread && chip("reply", t("replying", { title: thread.message.title ?? "" }), () => edit(files, null)),
      files.map((file) =>
        chip("file", file.name, () =>
          edit(
            files.filter((each) => each !== file),
            thread,
          ),
        ),
      ),
    );
  }

  function edit(newFiles, newThread) {
    change(newFiles, newThread);
    field.focus();
  }

  function attach(more) {
    edit([...files, ...more], thread);
    picker.value = "";
  }

  function onpaste({ clipboardData }) {
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (!clipboardData.getData("text")) attach(clipboardData.files);
  }

  function onkeydown(event) {
    // An input method's Enter only picks a word. Safari has ended the composition by then, and says 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") change(files, null);
    if (event.key === "Enter" && !event.shiftKey) onsubmit(event);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const [text, sent] = [field.value, files];
    if (sending || !(text.trim() || sent.length)) return;
    sending = true;
    field.value = "";
    try {
      await send(text.trim(), sent, thread?.id);
      change(
        files.filter((file) => !sent.includes(file)),
        thread,
      );
    } catch (error) {
      field.value = text + field.value;
      throw error;
    } finally {
      sending = false;
      fit();
    }
  }

  function begin(label) {
    field.placeholder = field.ariaLabel = label;
    change(files, null);
  }

  return { form, attach, begin, replyTo: (post) => edit(files, post), focus: () => field.focus() };
}
