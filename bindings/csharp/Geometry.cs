using static Overlap2d.Native;

namespace Overlap2d
{
    /// <summary>Exact tests and measures. They make no garbage, and suit any thread.</summary>
    public static unsafe class Geometry
    {
        /// <summary>1 if the point is left of the line (y up), -1 if right, 0 if on it.</summary>
        public static int Orient(Vec2 from, Vec2 to, Vec2 point)
        {
            int side;
            Check(ov2_orient(from, to, point, &side));
            return side;
        }

        public static Relation Relate(Shape a, Shape b)
        {
            NativeShape first, second;
            int answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_relate(&first, &second, &answer), &first, &second);
            }
            return (Relation)answer;
        }

        /// <summary>Cheaper than Relate: is there any common point?</summary>
        public static bool Intersects(Shape a, Shape b)
        {
            NativeShape first, second;
            byte answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_intersects(&first, &second, &answer), &first, &second);
            }
            return answer != 0;
        }

        /// <summary>Cheaper than Relate: do they more than touch?</summary>
        public static bool InteriorsMeet(Shape a, Shape b)
        {
            NativeShape first, second;
            byte answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_interiors_meet(&first, &second, &answer), &first, &second);
            }
            return answer != 0;
        }

        /// <summary>For points, segments and triangles, in any mix. The count is exact.</summary>
        public static Intersection IntersectionOf(Shape a, Shape b)
        {
            NativeShape first, second;
            NativeIntersection answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_intersection_of(&first, &second, &answer), &first, &second);
            }
            return new Intersection(answer);
        }

        public static Distance DistanceOf(Shape a, Shape b)
        {
            NativeShape first, second;
            Distance answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_distance_of(&first, &second, &answer), &first, &second);
            }
            return answer;
        }

        /// <summary>The shortest move of A that parts it from B.</summary>
        public static Penetration PenetrationOf(Shape a, Shape b)
        {
            NativeShape first, second;
            Penetration answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_penetration_of(&first, &second, &answer), &first, &second);
            }
            return answer;
        }

        public static Manifold ManifoldOf(Shape a, Shape b)
        {
            NativeShape first, second;
            NativeManifold answer;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_manifold_of(&first, &second, &answer), &first, &second);
            }
            return new Manifold(answer);
        }

        /// <summary>It is 0 exactly when they share no area.</summary>
        public static double SharedAreaOf(Shape a, Shape b)
        {
            NativeShape first, second;
            double area;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_shared_area_of(&first, &second, &area), &first, &second);
            }
            return area;
        }

        /// <summary>Does B block a move of A? A may slide along B, or leave it.</summary>
        public static bool Sweep(Shape a, Vec2 move, Shape b, out Impact impact)
        {
            NativeShape first, second;
            using (a.Lend(&first))
            using (b.Lend(&second))
            {
                Check(ov2_impact_of(&first, move, &second, out impact), &first, &second);
            }
            return impact.Found != 0;
        }

        public static Location Locate(Shape shape, Vec2 point)
        {
            NativeShape native;
            int answer;
            using (shape.Lend(&native))
            {
                Check(ov2_locate(&native, point, &answer), &native);
            }
            return (Location)answer;
        }

        /// <summary>Does the ray hit? Its direction may have any length but 0.</summary>
        public static bool CastRay(Shape shape, Vec2 from, Vec2 direction, out Hit hit)
        {
            NativeShape native;
            using (shape.Lend(&native))
            {
                Check(ov2_cast_ray(&native, from, direction, out hit), &native);
            }
            return hit.Found != 0;
        }

        public static bool CastSegment(Shape shape, Vec2 from, Vec2 to, out Hit hit)
        {
            NativeShape native;
            using (shape.Lend(&native))
            {
                Check(ov2_cast_segment(&native, from, to, out hit), &native);
            }
            return hit.Found != 0;
        }
    }
}
