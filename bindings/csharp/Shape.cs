using static Overlap2d.Native;

namespace Overlap2d
{
    public enum ShapeKind
    {
        Point = 1,
        Segment = 2,
        Triangle = 3,
        Box = 4,
        Circle = 5,
        Ellipse = 6,
        Polygon = 7,
        Capsule = 8,
        RoundedBox = 9,
    }

    /// <summary>
    /// A closed set. One with no area is the segment or point that it covers. Degrees turn
    /// counter-clockwise (y up), and multiples of 90 are exact.
    /// </summary>
    public readonly unsafe struct Shape
    {
        // The members of the C union, in its order.
        private readonly Vec2 first;
        private readonly Vec2 second;
        private readonly Vec2 third;

        private Shape(ShapeKind kind, Vec2 first, Vec2 second, Vec2 third, Polygon outline = null)
        {
            Kind = kind;
            Outline = outline;
            this.first = first;
            this.second = second;
            this.third = third;
        }

        public ShapeKind Kind { get; }

        /// <summary>Null unless the shape is a polygon.</summary>
        public Polygon Outline { get; }

        /// <summary>The centre, a polygon's position, or else the first corner or end.</summary>
        public Vec2 Position => first;

        /// <summary>A box's width and height, rounded or not; zero for other kinds.</summary>
        public Vec2 Size =>
            Kind == ShapeKind.Box || Kind == ShapeKind.RoundedBox ? second : default(Vec2);

        /// <summary>
        /// An ellipse's radii, or twice over that of a circle, a capsule or a rounded box; zero for
        /// other kinds.
        /// </summary>
        public Vec2 Radii =>
            Kind == ShapeKind.Circle ? new Vec2(second.X, second.X) :
            Kind == ShapeKind.Capsule ? new Vec2(third.X, third.X) :
            Kind == ShapeKind.RoundedBox ? new Vec2(third.Y, third.Y) :
            Kind == ShapeKind.Ellipse ? second : default(Vec2);

        /// <summary>The turn of a box, an ellipse or a polygon; zero for other kinds.</summary>
        public double Degrees =>
            CornerCount > 0 ? 0 : Kind == ShapeKind.Polygon ? second.X : third.X;

        private bool HasCorners => Kind <= ShapeKind.Triangle;
        private int CornerCount => HasCorners ? (int)Kind : Kind == ShapeKind.Capsule ? 2 : 0;

        public static Shape Point(Vec2 at) => new Shape(ShapeKind.Point, at, at, at);

        public static Shape Segment(Vec2 from, Vec2 to) =>
            new Shape(ShapeKind.Segment, from, to, to);

        public static Shape Triangle(Vec2 a, Vec2 b, Vec2 c) =>
            new Shape(ShapeKind.Triangle, a, b, c);

        public static Shape Box(Vec2 center, double width, double height, double degrees = 0) =>
            new Shape(ShapeKind.Box, center, new Vec2(width, height), new Vec2(degrees, 0));

        public static Shape Circle(Vec2 center, double radius) =>
            new Shape(ShapeKind.Circle, center, new Vec2(radius, 0), default(Vec2));

        public static Shape Ellipse(
            Vec2 center, double xRadius, double yRadius, double degrees = 0) =>
            new Shape(ShapeKind.Ellipse, center, new Vec2(xRadius, yRadius), new Vec2(degrees, 0));

        /// <summary>All the points within the radius of a segment.</summary>
        public static Shape Capsule(Vec2 from, Vec2 to, double radius) =>
            new Shape(ShapeKind.Capsule, from, to, new Vec2(radius, 0));

        /// <summary>
        /// A box of that outer size, rounded as by CSS's border-radius. A radius over half the
        /// shorter side counts as that half.
        /// </summary>
        public static Shape RoundedBox(
            Vec2 center, double width, double height, double radius, double degrees = 0) =>
            new Shape(
                ShapeKind.RoundedBox, center, new Vec2(width, height), new Vec2(degrees, radius));

        /// <summary>An outline turned about its (0, 0), which is put at the position.</summary>
        public static Shape Polygon(
            Polygon outline, Vec2 position = default(Vec2), double degrees = 0)
        {
            Require.NotNull(outline, nameof(outline));
            return new Shape(
                ShapeKind.Polygon, position, new Vec2(degrees, 0), default(Vec2), outline);
        }

        /// <summary>A corner of a point, a segment or a triangle; or a capsule's end.</summary>
        public Vec2 Corner(int index)
        {
            Require.Within(index, 0, CornerCount - 1, nameof(index));
            return index == 0 ? first : index == 1 ? second : third;
        }

        public Shape Moved(Vec2 by) => HasCorners
            ? new Shape(Kind, first + by, second + by, third + by)
            : Kind == ShapeKind.Capsule ? new Shape(Kind, first + by, second + by, third)
            : new Shape(Kind, first + by, second, third, Outline);

        /// <summary>The corners of an upright box that covers the shape, closely.</summary>
        public void GetBounds(out Vec2 low, out Vec2 high)
        {
            NativeShape shape;
            using (Lend(&shape))
            {
                Check(ov2_shape_bounds(&shape, out low, out high), &shape);
            }
        }

        /// <summary>Writes the shape for C. Its polygon lives until the loan ends.</summary>
        internal Loan Lend(NativeShape* native)
        {
            Outline?.RequireNotDisposed();
            return LendEvenIfDisposed(native);
        }

        /// <summary>For a caller that already has the polygon on loan.</summary>
        internal Loan LendEvenIfDisposed(NativeShape* native)
        {
            native->Kind = Kind;
            native->First = first;
            native->Second = second;
            native->Third = third;
            var loan = new Loan(Outline?.Handle);
            if (Outline != null)
            {
                *NativeShape.OutlineOf(native) = Outline.Handle.DangerousGetHandle();
            }
            return loan;
        }

        internal static Shape From(NativeShape native, Polygon outline) => outline != null
            ? Polygon(outline, native.First, native.Second.X)
            : new Shape(native.Kind, native.First, native.Second, native.Third);
    }
}
