package pentaform

// Asset is the content of a file, or else an archive. One field is set.
type Asset struct {
	_       struct{} `kind:"asset"`
	Text    *string  `pf:"text"`
	Path    *string  `pf:"path"`
	URI     *string  `pf:"uri"`
	Archive *Archive `variant:"true"`
}

// InputOf implements [Input].
func (Asset) InputOf(Asset) {}

// Archive is a set of files. One field is set.
type Archive struct {
	_      struct{}         `kind:"archive"`
	Assets map[string]Asset `pf:"assets"`
	Path   *string          `pf:"path"`
	URI    *string          `pf:"uri"`
}

// InputOf implements [Input].
func (Archive) InputOf(Archive) {}

type assetArgs struct {
	_    struct{}      `kind:"asset"`
	Text Input[string] `pf:"text"`
	Path Input[string] `pf:"path"`
	URI  Input[string] `pf:"uri"`
}

type archiveArgs struct {
	_      struct{}                `kind:"archive"`
	Assets Input[map[string]Asset] `pf:"assets"`
	Path   Input[string]           `pf:"path"`
	URI    Input[string]           `pf:"uri"`
}

// StringAsset is an asset with the given text.
func StringAsset(text Input[string]) Output[Asset] {
	return Untyped[Asset](assetArgs{Text: text})
}

// FileAsset is an asset with the content of a file.
func FileAsset(path Input[string]) Output[Asset] {
	return Untyped[Asset](assetArgs{Path: path})
}

// RemoteAsset is an asset with the content at a URI.
func RemoteAsset(uri Input[string]) Output[Asset] {
	return Untyped[Asset](assetArgs{URI: uri})
}

// ArchiveAsset passes an archive where an asset is expected.
func ArchiveAsset(archive Input[Archive]) Output[Asset] {
	return Untyped[Asset](archive)
}

// AssetArchive is an archive of assets, by file name.
func AssetArchive(assets Map[Asset]) Output[Archive] {
	return Untyped[Archive](archiveArgs{Assets: assets})
}

// FileArchive is an archive read from a folder or an archive file.
func FileArchive(path Input[string]) Output[Archive] {
	return Untyped[Archive](archiveArgs{Path: path})
}

// RemoteArchive is the archive at a URI.
func RemoteArchive(uri Input[string]) Output[Archive] {
	return Untyped[Archive](archiveArgs{URI: uri})
}
