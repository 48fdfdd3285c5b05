// Reads a JSON list of [tool, source] from standard input, and prints what each tool makes of it.
import { json } from 'node:stream/consumers'
import { Marp } from '@marp-team/marp-core'
import { createProcessor } from '@mdx-js/mdx'
import { parseSync } from '@slidev/parser/core'

const RANDOM_ID = /data-marpit-scope-\w+=""/g
const marp = new Marp({ script: false, inlineSVG: false })
const mdx = createProcessor()

const readers = {
  marp(source) {
    const { html, comments } = marp.render(source, { htmlAsArray: true })
    return html.map((slide, index) => ({ html: slide.replace(RANDOM_ID, ''), metadata: comments[index] }))
  },
  slidev(source) {
    return parseSync(source, 'slides.md').slides.map(({ content, frontmatter, frontmatterDoc, note }) => {
      if (frontmatterDoc?.errors.length) throw frontmatterDoc.errors[0]
      return { markdown: content, metadata: { ...frontmatter, note } }
    })
  },
  mdx: (source) => mdx.parse(source),
}

const POSITIONS = new Set(['position', 'data'])
const results = (await json(process.stdin)).map(([tool, source]) => readers[tool](source))
console.log(JSON.stringify(results, (key, value) => (POSITIONS.has(key) ? undefined : value)))
