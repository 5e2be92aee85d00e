#version 330 core
// A disc that flashes on the click, under a mark that passes the middle of a ruler just then.
uniform vec2 resolution;
uniform float since;  // seconds from the nearest click; below 0 before it
out vec4 colour;

const float FLASH_S = 0.05, TICK_S = 0.05, RULER_S = 0.5;

void main() {
    float unit = min(resolution.x, resolution.y), pen = max(unit / 300.0, 1.0);
    vec2 pixel = gl_FragCoord.xy - 0.5 * resolution;
    float disc = clamp(0.2 * unit - length(pixel - vec2(0.0, 0.12 * unit)), 0.0, 1.0);
    vec3 rgb = vec3(disc * (since >= 0.0 && since < FLASH_S ? 1.0 : 0.08));

    float pace = 0.45 * resolution.x / RULER_S, seconds = pixel.x / pace, height = abs(pixel.y / unit + 0.28);
    float tick = round(seconds / TICK_S);
    if (abs(seconds - tick * TICK_S) * pace < pen && abs(tick) * TICK_S < RULER_S + 0.01) {
        rgb += tick == 0.0 ? step(height, 0.1) : 0.35 * step(height, 0.04);
    }
    if (abs(seconds - since) * pace < 3.0 * pen && height < 0.07) rgb = vec3(0.2, 0.9, 1.0);
    colour = vec4(rgb, 1.0);
}
