"""Load one page in full, and record what loading it did."""

from booktools.packages import node_modules

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 700}

STILL = "* { transition: none !important; animation: none !important; }"

# Folded drawing code all looks alike, so two such folds stand for the rest.
OPEN_FOLDS = """async () => {
    await window.MathJax?.startup.promise;
    const all = (selector) => [...document.querySelectorAll(selector)];
    const drawing = all("article details.hide").slice(0, 2);
    for (const fold of [...all("article details:not(.hide)"), ...drawing]) {
        fold.open = true;
    }
    await document.fonts.ready;
}"""

# A formula's glyph boxes hold no text and are hidden from screen readers, yet they
# double axe's time. Each formula keeps its size and its text for screen readers.
HOLLOW_OUT_FORMULAS = """() => {
    const formulas = [...document.querySelectorAll("mjx-math")];
    const sizes = formulas.map((formula) => {
        const { width, height } = formula.getBoundingClientRect();
        const em = parseFloat(getComputedStyle(formula).fontSize);
        return { width: `${width / em}em`, height: `${height / em}em` };
    });
    formulas.forEach((formula, i) => {
        Object.assign(formula.style, sizes[i]);
        formula.replaceChildren();
    });
    document.querySelectorAll("mjx-assistive-mml").forEach((spoken, i) => {
        // One renderer writes them all, so the first few keep its element of MathML.
        (i < 3 ? spoken.firstChild : spoken).replaceChildren(spoken.textContent);
    });
}"""

# Within a code block, tokens of one class have one colour, so one stands for all.
UNWRAP_REPEATED_TOKENS = """() => {
    for (const block of document.querySelectorAll(".highlight pre")) {
        const seen = new Set();
        for (const token of block.querySelectorAll(":scope > span[class]")) {
            if (seen.has(token.className)) token.replaceWith(token.textContent);
            seen.add(token.className);
        }
        block.normalize();
    }
}"""

# Every page has the same menu, so each keeps its own entry and a few others.
THIN_THE_MENU = """() => {
    const others = ".bd-docs-nav .toctree-l1:not(.current, .current + *, :first-child)";
    document.querySelectorAll(others).forEach((entry) => entry.remove());
}"""

# Contrast depends only on the colour, size and weight of a text, and on the layers
# behind it. So of the elements that agree in these, axe measures the first two.
SAMPLE_EACH_LOOK = """() => {
    const counts = new Map();
    const sample = (node, behind, edge) => {
        const style = getComputedStyle(node);
        const layer = `${style.backgroundColor} ${style.backgroundImage} `
            + `${style.opacity} ${style.filter} ${style.position}`;
        if (layer !== "rgba(0, 0, 0, 0) none 1 none static") behind += layer;
        const isText = ({nodeType, data}) => nodeType === 3 && /\\S/.test(data);
        const texts = [...node.childNodes].filter(isText);
        // axe may pass over a text that is cut off, or has one letter or none.
        const {right} = node.getBoundingClientRect();
        const isPlain = right <= edge && texts.some(({data}) => /\\w\\w/.test(data));
        const look = [behind, node.localName, node.getAttribute("class"), isPlain,
            style.color, style.fontSize, style.fontWeight, style.textShadow].join();
        const shows = texts.length > 0
            && node.checkVisibility({visibilityProperty: true});
        if (shows) counts.set(look, (counts.get(look) ?? 0) + 1);
        node.toggleAttribute("data-sampled", shows && counts.get(look) < 3);
        if (style.overflowX !== "visible") edge = Math.min(edge, right);
        for (const child of node.children) sample(child, behind, edge);
    };
    sample(document.body, "", innerWidth);
    const selector = "[data-sampled], input, select, textarea";
    axe.configure({rules: [{id: "color-contrast", selector}]});
}"""

# A rule has one impact, so the milder rules need not run.
SERIOUS_VIOLATIONS = """async () => {
    const mild = axe.getRules()
        .map(({ruleId}) => axe.utils.getRule(ruleId))
        .filter(({impact}) => impact === "minor" || impact === "moderate");
    const rules = Object.fromEntries(mild.map(({id}) => [id, {enabled: false}]));
    const {violations} = await axe.run({rules, resultTypes: ["violations"]});
    return violations.flatMap(({id, nodes}) =>
        nodes.map((node) => [id, node.html.slice(0, 120), node.failureSummary]));
}"""

# A resize is observed in one frame, and what that changes is laid out by the next.
NEXT_FRAME = """async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""

# The theme marks what scrolls, for the keyboard, 300 ms after a resize. A frame
# delivers the resize, so a timer set after it runs after the theme's, however slowly.
SETTLE = "new Promise((done) => setTimeout(done, 310))"


class Visit:
    """One tab goes from page to page, since a new window costs as much as a load."""

    def __init__(self, browser, site):
        self.site = site
        self.page = page = browser.new_page()
        self.requests, self.errors = [], []
        page.on("request", self._note_request)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))

    def _note_request(self, request):
        # A blob is text that the page already holds, such as a live figure's modules.
        if not request.url.startswith("blob:"):
            self.requests.append(request.url)

    def go_to(self, name):
        page = self.page
        page.goto("about:blank")
        page.set_viewport_size(DESKTOP)
        self.requests, self.errors = [], []
        page.goto(self.site + name)
        page.add_style_tag(content=STILL)
        page.evaluate(OPEN_FOLDS)
        # MathJax shows a syntax error as merror, and an unknown command in red.
        self.broken_formulas = page.locator(
            '.math:not(:has(mjx-container)), mjx-merror, mjx-mtext[style*="red"]'
        ).all_text_contents()
        for thin in (HOLLOW_OUT_FORMULAS, UNWRAP_REPEATED_TOKENS, THIN_THE_MENU):
            page.evaluate(thin)
        page.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")

    def serious_violations(self):
        """What axe-core finds in the page as it now stands."""
        self.page.evaluate(NEXT_FRAME)
        self.page.evaluate(SETTLE)
        self.page.evaluate(SAMPLE_EACH_LOOK)
        return self.page.evaluate(SERIOUS_VIOLATIONS)
