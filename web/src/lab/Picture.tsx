// A picture is shown as an image and never as markup, so nothing in it can run.

import { useEffect, useMemo } from "preact/hooks";

import type { Pictures } from "../engine/protocol";

const PNG_SCALE = 2;

function urlOf(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

function useUrl(svg: string): string {
  const url = useMemo(() => urlOf(svg), [svg]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}

export function Picture({ pictures, title }: { pictures: Pictures; title: string }) {
  const [wide, narrow] = [useUrl(pictures.wide), useUrl(pictures.narrow)];
  return (
    <picture class="picture">
      <source media="(max-width: 700px)" srcset={narrow} />
      <img src={wide} alt={`${title}. The tables below have its figures.`} />
    </picture>
  );
}

export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = urlOf(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob({ type: "image/png" });
}
