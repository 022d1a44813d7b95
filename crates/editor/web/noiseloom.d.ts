// The types of what `src/web` exports, so that the scripts can be checked without a build.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function addFile(path: string, bytes: Uint8Array): void;
export function start(canvas: HTMLCanvasElement, resumed: string[]): Promise<void>;
export function wake(): void;
export function shortcuts(): string[];
export function serve(role: string, post: (message: Uint8Array) => void, isInterrupted: () => boolean): void;
export function receive(message: Uint8Array): void;
export function step(): boolean;
