-- A Pandoc filter that reads 1.md, 2.md and so on, so that one process does for all.
-- Each becomes a div, with its metadata under its number and its reveal.js slides as an attribute.
function Pandoc(all)
  for number = 1, math.huge do
    local file = io.open(number .. ".md")
    if not file then return all end
    local document = pandoc.read(file:read("a"), "markdown")
    file:close()
    all.meta[tostring(number)] = document.meta
    local slides = pandoc.write(document, "revealjs", { slide_level = 2 })
    all.blocks:insert(pandoc.Div(document.blocks, { slides = slides }))
  end
end
