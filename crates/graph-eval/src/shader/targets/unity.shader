$HEADERShader "Noiseloom/$TITLE"
{
    Properties
    {
$PROPERTIES
        // The passes that are borrowed from the Lit shader read this.
        [HideInInspector] _Cull ("Cull", Float) = 2
    }

    HLSLINCLUDE
$LIBRARY
struct $PREFIX_Surface {
    float3 color;
    float opacity;
    // With x to the right and y up.
    float3 normal;
    float roughness;
    float metallic;
    float occlusion;
    float3 emission;
};

// At a point of a mesh, given in its own space.
$PREFIX_Surface $PREFIX_Shade(float2 uv, float3 vertex, float seconds) {
$SHADE}
    ENDHLSL

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal" }
        Tags { "RenderPipeline" = "UniversalPipeline" $QUEUE }

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            $BLENDING

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            // Unity 6.1 renamed the first of these to the second.
            #pragma multi_compile _ _FORWARD_PLUS _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #pragma multi_compile_fog
            #pragma multi_compile_instancing
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

            struct Corner {
                float4 vertex : POSITION;
                float3 normal : NORMAL;
                float4 tangent : TANGENT;
                float2 uv : TEXCOORD0;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Pixel {
                float4 clip : SV_POSITION;
                // With the fog as z.
                float3 uv : TEXCOORD0;
                float3 vertex : TEXCOORD1;
                float3 world : TEXCOORD2;
                float3 normal : TEXCOORD3;
                // Where a normal map's red and green point.
                float3 right : TEXCOORD4;
                float3 up : TEXCOORD5;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            Pixel Vertex(Corner corner) {
                Pixel pixel = (Pixel)0;
                UNITY_SETUP_INSTANCE_ID(corner);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
                pixel.vertex = corner.vertex.xyz;
                pixel.world = TransformObjectToWorld(corner.vertex.xyz);
                pixel.clip = TransformWorldToHClip(pixel.world);
                pixel.uv = float3(corner.uv, ComputeFogFactor(pixel.clip.z));
                pixel.normal = TransformObjectToWorldNormal(corner.normal);
$AXES
                return pixel;
            }

            float4 Fragment(Pixel pixel) : SV_Target {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(pixel);
                $PREFIX_Surface surface = $PREFIX_Shade(pixel.uv.xy, pixel.vertex, _Time.y);
                float3 facing = normalize(pixel.normal);
                float3 lean = pixel.right * surface.normal.x + pixel.up * surface.normal.y;

                InputData lighting = (InputData)0;
                lighting.positionWS = pixel.world;
                lighting.normalWS = normalize(facing * (surface.normal.z - dot(lean, facing)) + lean);
                lighting.viewDirectionWS = GetWorldSpaceNormalizeViewDir(pixel.world);
                lighting.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel.clip);
                #if defined(_MAIN_LIGHT_SHADOWS_SCREEN)
                lighting.shadowCoord = ComputeScreenPos(TransformWorldToHClip(pixel.world));
                #else
                lighting.shadowCoord = TransformWorldToShadowCoord(pixel.world);
                #endif
                lighting.shadowMask = float4(1.0, 1.0, 1.0, 1.0);
                lighting.bakedGI = SampleSH(lighting.normalWS);

                SurfaceData material = (SurfaceData)0;
                material.albedo = surface.color;
                material.alpha = surface.opacity;
                material.normalTS = surface.normal;
                material.smoothness = 1.0 - surface.roughness;
                material.metallic = surface.metallic;
                material.occlusion = surface.occlusion;
                material.emission = surface.emission;
                return float4(MixFog(UniversalFragmentPBR(lighting, material).rgb, pixel.uv.z), surface.opacity);
            }
            ENDHLSL
        }
$DEPTH_PASSES    }

    // Unlit, for the other pipelines.
    SubShader
    {
        Tags { $QUEUE }

        Pass
        {
            $BLENDING

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "UnityCG.cginc"

            struct Pixel {
                float4 clip : SV_POSITION;
                float2 uv : TEXCOORD0;
                float3 vertex : TEXCOORD1;
            };

            Pixel Vertex(float4 vertex : POSITION, float2 uv : TEXCOORD0) {
                Pixel pixel;
                pixel.clip = UnityObjectToClipPos(vertex.xyz);
                pixel.uv = uv;
                pixel.vertex = vertex.xyz;
                return pixel;
            }

            float4 Fragment(Pixel pixel) : SV_Target {
                $PREFIX_Surface surface = $PREFIX_Shade(pixel.uv, pixel.vertex, _Time.y);
                return float4(surface.color + surface.emission, surface.opacity);
            }
            ENDHLSL
        }
    }
}
