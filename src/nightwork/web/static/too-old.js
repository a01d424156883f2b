// Tells a browser that is too old so, in place of the page. It is written in the JavaScript of 2009, which any can read.
// Each engine gained one of these last of all that Nightwork uses. The versions are also in
// docs/reference/install.md.
(function () {
  function sendsItsButton() {
    var form = document.createElement("form");
    var button = form.appendChild(document.createElement("button"));
    button.name = "pressed";
    return new FormData(form, button).has("pressed");
  }

  if (document.adoptedStyleSheets && CSS.supports("selector(:has(a))") && sendsItsButton()) return;
  document.documentElement.setAttribute("data-too-old", "");
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("main");
    notice.className = "alone too-old";
    notice.innerHTML =
      "<h1>This browser is too old for Nightwork</h1>" +
      "<p>It needs Chrome 112, Edge 112, Firefox 121 or Safari 16.4, or newer. Update this browser, or open the same link in another.</p>" +
      "<p>On an iPhone or an iPad, every browser needs version 16.4 of the system, or newer.</p>";
    document.body.insertBefore(notice, document.body.firstChild);
  });
})();
