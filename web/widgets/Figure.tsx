import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../state/download";
import { LinkButton } from "./buttons";
import { Grid, Scroll } from "./tables";
import "./figure.css";

export interface Numbers {
  head: readonly string[];
  rows: readonly (readonly string[])[];
}

interface Props {
  title: string;
  /** The numbers behind the drawing. */
  numbers: Numbers;
  height: number | ((width: number) => number);
  legend?: ComponentChildren;
  /** Whether a part of the drawing takes focus. A screen reader can't reach the parts of an image. */
  hasControls?: boolean;
  /** Draws at the width that there is. One unit is 1/16 rem, so that a drawing grows with the type. */
  children: (width: number, height: number) => ComponentChildren;
}

/** Any chart: an SVG that fits its place and can be downloaded, with a table behind it. */
export function Figure({ title, numbers, height, legend, hasControls, children }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(0);
  const [asTable, setAsTable] = useState(false);
  useLayoutEffect(() => {
    const box = svg.current?.parentElement as HTMLElement;
    const unit = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const measure = () => setWidth(Math.round(box.clientWidth / unit()));
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    measure();
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  const tall = typeof height === "number" ? height : height(width);
  return (
    <figure class="figure">
      <figcaption>{title}</figcaption>
      <svg
        ref={svg}
        role={hasControls ? "group" : "img"}
        aria-label={title}
        viewBox={`0 0 ${width || 1} ${tall}`}
        style={{ height: `${tall / 16}rem` }}
      >
        {width > 0 && children(width, tall)}
      </svg>
      <div class="row figure-foot">
        {legend}
        <LinkButton aria-expanded={asTable} onClick={() => setAsTable(!asTable)}>
          Numbers
        </LinkButton>
        <LinkButton onClick={() => svg.current && download(standalone(svg.current), `${title}.svg`)}>
          Download SVG
        </LinkButton>
      </div>
      {asTable && (
        <Scroll>
          <Grid name={title} dir="auto" {...numbers} />
        </Scroll>
      )}
    </figure>
  );
}

const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity"];
const TYPE = ["font-family", "font-size", "font-weight", "font-style", "text-anchor", "dominant-baseline"];

/** The drawing with its styles written in as attributes, since the page's style sheet stays behind. */
function standalone(svg: SVGSVGElement): string {
  const copy = document.createElementNS(svg.namespaceURI, "svg");
  copy.setAttribute("viewBox", svg.getAttribute("viewBox") ?? "");
  const paper = copy.appendChild(document.createElementNS(svg.namespaceURI, "rect"));
  const background = { width: "100%", height: "100%", fill: getComputedStyle(document.body).backgroundColor };
  for (const [name, value] of Object.entries(background)) paper.setAttribute(name, value);
  copy.append(...[...svg.childNodes].map(painted));
  return new XMLSerializer().serializeToString(copy);
}

function painted(node: Node): Node {
  if (!(node instanceof Element)) return node.cloneNode();
  const copy = document.createElementNS(node.namespaceURI, node.localName);
  for (const { name, value } of node.attributes)
    if (name !== "style" && name !== "class") copy.setAttribute(name, value);
  const style = getComputedStyle(node);
  for (const name of node instanceof SVGTextContentElement ? [...PAINT, ...TYPE] : PAINT) {
    copy.setAttribute(name, style.getPropertyValue(name));
  }
  copy.append(...[...node.childNodes].map(painted));
  return copy;
}
