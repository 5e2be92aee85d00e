// Look-ups in three dimensions. A volume is its slices, one above the other in a picture, and repeats.
// A cube map is a plain sky, which gives reflections something to show.

struct vj_Cube { int unused; };

vec4 vj_sky(vec3 direction) {
    vec3 way = normalize(direction);
    vec3 sky = mix(vec3(0.8, 0.8, 0.75), vec3(0.25, 0.45, 0.75), sqrt(abs(way.y)));
    vec3 ground = vec3(0.25, 0.2, 0.15) * (1.0 + 0.4 * sin(5.0 * way.x) * sin(5.0 * way.z));
    float sun = pow(max(dot(way, vec3(0.48, 0.6, 0.64)), 0.0), 32.0);
    return vec4(min(mix(ground, sky, smoothstep(-0.1, 0.1, way.y)) + sun, 1.0), 1.0);
}

vec4 vj_voxel(sampler2D volume, vec3 cell) {
    float side = float(textureSize(volume, 0).x);
    vec3 within = floor(mod(cell + 0.5, side));
    return texelFetch(volume, ivec2(within.x, within.y + side * within.z), 0);
}

vec4 vj_volume(sampler2D volume, vec3 place) {
    vec3 cell = place * float(textureSize(volume, 0).x) - 0.5;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset = vec3(corner & 1, corner >> 1 & 1, corner >> 2);
        vec3 share = mix(1.0 - fract(cell), fract(cell), offset);
        sum += share.x * share.y * share.z * vj_voxel(volume, floor(cell) + offset);
    }
    return sum;
}

vec4 vj_texture(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 vj_texture(sampler2D image, vec2 uv, float bias) { return texture(image, uv, bias); }
vec4 vj_texture(sampler2D volume, vec3 place) { return vj_volume(volume, place); }
vec4 vj_texture(sampler2D volume, vec3 place, float bias) { return vj_volume(volume, place); }
vec4 vj_texture(vj_Cube cube, vec3 way) { return vj_sky(way); }
vec4 vj_texture(vj_Cube cube, vec3 way, float bias) { return vj_sky(way); }

vec4 vj_textureLod(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }
vec4 vj_textureLod(sampler2D volume, vec3 place, float level) { return vj_volume(volume, place); }
vec4 vj_textureLod(vj_Cube cube, vec3 way, float level) { return vj_sky(way); }

vec4 vj_textureGrad(sampler2D image, vec2 uv, vec2 dx, vec2 dy) { return textureGrad(image, uv, dx, dy); }
vec4 vj_textureGrad(sampler2D volume, vec3 place, vec3 dx, vec3 dy) { return vj_volume(volume, place); }
vec4 vj_textureGrad(vj_Cube cube, vec3 way, vec3 dx, vec3 dy) { return vj_sky(way); }

vec4 vj_texelFetch(sampler2D image, ivec2 pixel, int level) { return texelFetch(image, pixel, level); }
vec4 vj_texelFetch(sampler2D volume, ivec3 cell, int level) { return vj_voxel(volume, vec3(cell)); }

ivec2 vj_textureSize(sampler2D image, int level) { return textureSize(image, level); }
ivec2 vj_textureSize(vj_Cube cube, int level) { return ivec2(256 >> level); }
