using System;

namespace Overlap2d.Core
{
    /// <summary>What a mend may do to a mesh.</summary>
    [Flags]
    internal enum Leeway
    {
        None = 0,
        Moves = 1,
        Splits = 2,
        Deletions = 4,
    }

    /// <summary>What the engine says of a part that bears on how it may be mended.</summary>
    internal sealed class Restraints
    {
        /// <summary>It is among the objects that were audited.</summary>
        internal bool IsChosen;

        /// <summary>It is not saved with the scene, or is not editable.</summary>
        internal bool IsLocked;

        internal bool IsStatic;

        /// <summary>It or a parent has an Animator or an Animation.</summary>
        internal bool HasAnimator;

        internal bool IsRect;
        internal bool HasChildren;

        /// <summary>Takes its local position to the world.</summary>
        internal Affine Parent;

        /// <summary>Its mesh is in no asset, so a script may make it again.</summary>
        internal bool IsGenerated;

        /// <summary>Cloth, or additional vertex streams.</summary>
        internal bool HasVertexData;

        internal bool HasMeshLods;
        internal bool HasQuads;
        internal bool HasFloatPositions;

        /// <summary>Takes a move of a skin's vertex to that of the posed one; or null.</summary>
        internal Func<int, Affine> Skinning;

        /// <summary>Why its mesh stays as it is; or null.</summary>
        internal string MeshObstacle =>
            !IsChosen ? "is not selected"
            : IsLocked ? "is not editable"
            : IsGenerated ? "has a mesh that is not an asset"
            : HasVertexData ? "has Cloth or additional vertex streams"
            : HasMeshLods ? "has Mesh LODs"
            : !HasFloatPositions ? "has positions that are not 32-bit floats" : null;

        private bool IsAnimated => HasAnimator && !IsStatic;

        /// <summary>A face that is hidden in this pose may show in another.</summary>
        internal Leeway LeewayOf(Part part) =>
            MeshObstacle != null ? Leeway.None
            : HasQuads ? Leeway.Moves
            : part.Posed != null ? Leeway.Moves | Leeway.Splits
            : Leeway.Moves | Leeway.Splits | Leeway.Deletions;

        /// <summary>
        /// Bones, clips and layout would override the move. The library would move each level of
        /// detail by itself. Children must be put back, which takes a transform with an inverse.
        /// </summary>
        internal bool CanMove(Part part) => IsChosen && !IsLocked && part.Posed == null &&
            !IsAnimated && !IsRect && part.Levels.Count == 1 && Parent.HasInverse &&
            (!HasChildren || part.Transform.HasInverse);
    }
}
